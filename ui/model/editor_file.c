#include "ui/model/editor_file.h"

#include <stdlib.h>
#include <string.h>

#include "ui/model/folder.h"

#define FILE_BANK "File"

Sound sound_from_file(const Patch *patch, const char *path, const char *hint) {
  const char *slash = strrchr(path, '/');
  const char *leaf = slash ? slash + 1 : path;
  Error error;
  char *name = text_from_utf8(leaf, strlen(leaf), &error); // a file's name can hold any bytes
  Sound sound = sound_named(patch, name ? name : "Unnamed", FILE_BANK, hint);
  free(name);
  if (text_ends_with(sound.name.text, PATCH_ENDING)) *strrchr(sound.name.text, '.') = '\0';
  return sound;
}

bool editor_open_file(Editor *editor, const char *path, TextDecoder *decode, Error *error) {
  PatchFile file;
  if (!patch_file_read(path, decode, &file, error)) return false;
  const VariantId variant = editor->variant;
  Patch patch = editor->patch;
  patch_file_apply_to(&file, variant, &patch);
  for (ParamId id = 0; id < PARAM_COUNT; id++) // an effect's file has controls that we may lack
    if (!variant_has(variant, id)) patch.value[id] = value_of(editor, id);
  const Sound sound = sound_from_file(&patch, path, file.hint);
  editor_load(editor, &sound);
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (file.named[id] && param_table[id].group == GROUP_SETUP)
      editor_load_control(editor, id, file.patch.value[id]);
  text_copy(error->text, sizeof error->text, file.warning);
  if (variant_is_effect(file.variant) && !variant_is_effect(variant))
    error_set(error, "%s is a patch for Swipple FX, and may be silent without an input.",
              sound.name.text);
  return true;
}

bool editor_save_file(Editor *editor, const char *path, Error *error) {
  PatchFile file = {.patch = editor->patch,
                    .variant = is_effect(editor) ? VARIANT_FX : VARIANT_STEREO};
  file.patch.value[PARAM_TRIGGER] = param_table[PARAM_TRIGGER].initial;
  file.patch.value[PARAM_ENABLED] = param_table[PARAM_ENABLED].initial;
  const SoundName *name = &editor->name;
  // A preset's hint may be untrue of an edited sound, but a file's is the user's own.
  if (strcmp(name->bank, FILE_BANK) == 0 || !editor_is_edited(editor))
    text_copy(file.hint, sizeof file.hint, name->hint);
  if (!patch_file_write(path, &file, error)) return false;
  const Sound sound = sound_from_file(&file.patch, path, file.hint);
  editor_name(editor, &sound.name);
  return true;
}
