// The editor's sound, to and from a patch file.
#ifndef UI_MODEL_EDITOR_FILE_H
#define UI_MODEL_EDITOR_FILE_H

#include "ui/model/editor.h"

// The values, named after the file at `path`.
Sound sound_from_file(const Patch *patch, const char *path, const char *hint);

// After a success, `error` holds a warning or is empty.
bool editor_open_file(Editor *editor, const char *path, TextDecoder *decode, Error *error);
// The sound then goes by the file's name.
bool editor_save_file(Editor *editor, const char *path, Error *error);

#endif
