// What a rendered file says about itself. Its comment is a patch file, which opens with the version
// and the other options that made it.
#ifndef TOOLS_CLI_RENDER_TAKE_RECORD_H
#define TOOLS_CLI_RENDER_TAKE_RECORD_H

#include "files/patch_file.h"

// `options` is one line. `take` counts from 1 among `takes` variations, or both are 0. The caller
// frees the text; NULL if memory is short.
char *take_record_text(const Patch *patch, const char *name, const char *options, int take,
                       int takes);

// preset_lookup, and also the patch in a file that `swipple render` wrote.
bool preset_or_take_read(const char *name_or_path, PatchFile *preset, Error *error);

#endif
