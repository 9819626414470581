// A label is up to three patch files, each after a line that tells what it is: the name with its
// values, and then the spare's name and the spare's values.
#include "ui/model/label.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char NAME[] = "[name]\n", SPARE_NAME[] = "[other name]\n";
static const char *const SPARE_VALUES[2] = {"[other B]\n", "[other A]\n"}; // by `on_b`

bool same_label(const Label *a, const Label *b) {
  const Spare *one = &a->spare, *other = &b->spare;
  return same_name(&a->name, &b->name) && one->exists == other->exists &&
         (!one->exists ||
          (one->on_b == other->on_b && same_name(&one->sound.name, &other->sound.name) &&
           sounds_alike(&one->sound.patch, &other->sound.patch)));
}

static bool write_part(FILE *stream, const char *heading, const SoundName *name) {
  PatchFile file = {.patch = name->named};
  text_copy(file.name, sizeof file.name, name->text);
  text_copy(file.bank, sizeof file.bank, name->bank);
  text_copy(file.hint, sizeof file.hint, name->hint);
  char *text = patch_file_text(&file);
  const bool written = text && fprintf(stream, "%s%s", heading, text) > 0;
  free(text);
  return written;
}

char *label_to_text(const Label *label) {
  const Spare *spare = &label->spare;
  char *text = NULL;
  size_t size;
  FILE *stream = open_memstream(&text, &size);
  if (!stream) return NULL;
  bool whole = !label->name.text[0] || write_part(stream, NAME, &label->name);
  if (spare->exists && spare->sound.name.text[0])
    whole &= write_part(stream, SPARE_NAME, &spare->sound.name);
  if (spare->exists)
    whole &=
        write_part(stream, SPARE_VALUES[spare->on_b], &(SoundName){.named = spare->sound.patch});
  if (fclose(stream) == 0 && whole) return text;
  free(text);
  return NULL;
}

// A name or a hint may hold a heading's words, but never at the start of a line.
static bool read_part(const char *text, const char *heading, SoundName *name) {
  const char *start = strstr(text, heading);
  while (start && start > text && start[-1] != '\n') start = strstr(start + 1, heading);
  if (!start) return false;
  start += strlen(heading);
  const char *end = strstr(start - 1, "\n[");
  char *part = strndup(start, end ? (size_t)(end + 1 - start) : strlen(start));
  PatchFile file;
  Error error;
  const bool read = part && patch_file_parse(part, &file, &error);
  free(part);
  if (read) *name = sound_named(&file.patch, file.name, file.bank, file.hint).name;
  return read;
}

Label label_from_text(const char *text) {
  Label label = {0};
  SoundName values;
  read_part(text, NAME, &label.name);
  for (int on_b = 0; on_b < 2; on_b++)
    if (read_part(text, SPARE_VALUES[on_b], &values))
      label.spare = (Spare){.sound.patch = values.named, .exists = true, .on_b = on_b};
  read_part(text, SPARE_NAME, &label.spare.sound.name);
  return label;
}
