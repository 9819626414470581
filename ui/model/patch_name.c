#include "ui/model/patch_name.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/params/presets.h"
#include "ui/model/folder.h"

static const float SAME_NORMALISED = 1e-4f; // hosts round the values that they save

static bool sounds_alike(const Patch *a, const Patch *b) {
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (param_is_sound(id) && a->value[id] != b->value[id] &&
        fabsf(param_to_normalised(id, a->value[id]) - param_to_normalised(id, b->value[id])) >
            SAME_NORMALISED)
      return false;
  return true;
}

void patch_name_set(PatchName *name, const char *text, int preset, const Patch *patch) {
  *name = (PatchName){.preset = preset, .named = *patch};
  snprintf(name->text, sizeof name->text, "%s", text);
}

void patch_name_from_file(PatchName *name, const char *path, const Patch *patch) {
  const char *slash = strrchr(path, '/');
  patch_name_set(name, slash ? slash + 1 : path, -1, patch);
  if (has_patch_ending(name->text)) *strrchr(name->text, '.') = '\0';
}

void patch_name_recognise(PatchName *name, const Patch *patch) {
  name->edited = name->text[0] && !sounds_alike(patch, &name->named);
  if (name->text[0] && !name->edited) return;
  for (size_t i = 0; i < factory_preset_count; i++)
    if (sounds_alike(patch, &factory_presets[i].patch)) {
      patch_name_set(name, factory_presets[i].name, (int)i, patch);
      return;
    }
}
