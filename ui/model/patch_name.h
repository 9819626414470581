// What the present values are called.
#ifndef UI_MODEL_PATCH_NAME_H
#define UI_MODEL_PATCH_NAME_H

#include "core/params/params.h"

enum { NAME_SIZE = 256 };

typedef struct {
  char text[NAME_SIZE]; // empty if the values have no name
  int preset;           // an index into factory_presets, or -1
  Patch named;          // the values that were given the name
  bool edited;          // the present values differ from those
} PatchName;

void patch_name_set(PatchName *name, const char *text, int preset, const Patch *patch);
// After the file at `path`, without its folder and its ending.
void patch_name_from_file(PatchName *name, const char *path, const Patch *patch);
// A host loads presets by itself and reports only the values, so presets are known by those.
void patch_name_recognise(PatchName *name, const Patch *patch);

#endif
