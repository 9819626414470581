// Patch files: `symbol = value` lines and `#` comments, with the optional keys `name`, `bank`,
// `hint` and `plugin`. docs/rendering.md lists what else the reader forgives. Not for the audio
// thread.
#ifndef FILES_PATCH_FILE_H
#define FILES_PATCH_FILE_H

#include <stddef.h>

#include "core/params/variants.h"
#include "files/text.h"

enum { PATCH_NAME_SIZE = 128, PATCH_HINT_SIZE = 512, PATCH_WARNING_SIZE = 256 };

typedef struct {
  Patch patch;             // controls that the file does not name have their defaults
  bool named[PARAM_COUNT]; // which ones it names; the writer ignores this
  VariantId variant;       // whose defaults those are; `plugin = SLUG` names any but the first
  char name[PATCH_NAME_SIZE], bank[PATCH_NAME_SIZE], hint[PATCH_HINT_SIZE]; // UTF-8, or empty
  char warning[PATCH_WARNING_SIZE]; // about the first line that may have been misread, or empty
} PatchFile;

// Takes plain text (files/text.h). An error gives the line and column.
bool patch_file_parse(const char *text, PatchFile *file, Error *error);

// The same from a file, whose path an error and a warning then name.
bool patch_file_read(const char *path, TextDecoder *decode, PatchFile *file, Error *error);

// Sets every control of the sound, and those others (setup_...) that the file names.
void patch_file_apply(const PatchFile *file, Patch *patch);

// The same, for one plugin. The instrument's defaults would make the effect sound by itself, so
// from an instrument's patch the effect takes only what that changes.
void patch_file_apply_to(const PatchFile *file, VariantId variant, Patch *patch);

// The text of `file`: its labels, and every control that is not at its default. It reads back to
// the same bits. The caller frees it; NULL if memory is short.
char *patch_file_text(const PatchFile *file);

// On failure, a file that was there is still whole.
bool patch_file_write(const char *path, const PatchFile *file, Error *error);

#endif
