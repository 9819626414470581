// The former place of files/patch_file.h.
#include "files/patch_file.h"
#include "tools/files/problem.h"
// NOLINTNEXTLINE(readability-identifier-naming)
#define patch_file_read(path, file, error) patch_file_read(path, text_from_utf8, file, error)
