// Patch files: `symbol = value` lines and `#` comments, with the optional keys `name`, `bank` and
// `hint`. docs/rendering.md lists what else the reader forgives. Not for the audio thread.
#ifndef TOOLS_FILES_PATCH_FILE_H
#define TOOLS_FILES_PATCH_FILE_H

#include <stddef.h>

#include "core/params/params.h"
#include "tools/files/problem.h"

enum { PATCH_NAME_SIZE = 128, PATCH_HINT_SIZE = 512 };

typedef struct {
  Patch patch;             // controls that the file does not name have their defaults
  bool named[PARAM_COUNT]; // which ones it names; the writer ignores this
  char name[PATCH_NAME_SIZE], bank[PATCH_NAME_SIZE], hint[PATCH_HINT_SIZE]; // UTF-8, or empty
} PatchFile;

// A problem gives the line and column, and patch_file_read adds the path.
bool patch_file_parse(const void *bytes, size_t size, PatchFile *file, Problem *problem);
bool patch_file_read(const char *path, PatchFile *file, Problem *problem);

// Sets every control of the sound, and those others (setup_...) that the file names.
void patch_file_apply(const PatchFile *file, Patch *patch);

// The text of `file`: its labels, and every control that is not at its default. It reads back to
// the same bits. The caller frees it; NULL if memory is short.
char *patch_file_text(const PatchFile *file);

// On failure, a file that was there is still whole.
bool patch_file_write(const char *path, const PatchFile *file, Problem *problem);

#endif
