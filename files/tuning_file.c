#include "files/tuning_file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "files/input_file.h"

enum { WIDEST_CHARACTER = 4 }; // bytes, in any encoding

TuningFiles tuning_files_none(void) { return (TuningFiles){.tuning = tuning_standard()}; }

void tuning_files_free(TuningFiles *files) {
  for (TuningPart part = 0; part < TUNING_PARTS; part++) free(files->text[part]);
  *files = tuning_files_none();
}

bool tuning_files_set(TuningFiles *files, TuningPart part, const char *text, Error *error) {
  TuningFiles changed = *files;
  changed.text[part] = text && *text ? strdup(text) : NULL;
  if (text && *text && !changed.text[part]) return error_no_memory(error);
  ScalaError fault;
  if (scala_parse(changed.text[TUNING_SCALE], changed.text[TUNING_KEYMAP], &changed.tuning,
                  &fault)) {
    free(files->text[part]);
    *files = changed;
    return true;
  }
  free(changed.text[part]);
  error_set(error, "%s", fault.cause);
  return fault.line && error_in(error, "line %d", fault.line);
}

bool tuning_files_read(TuningFiles *files, TuningPart part, const char *path, TextDecoder *decode,
                       Error *error) {
  struct stat status;
  if (stat(path, &status) == 0 && status.st_size > WIDEST_CHARACTER * SCALA_MAX_BYTES)
    return error_set(error, "%s: it is larger than the limit of %d KiB", path, SCALA_MAX_KIB);
  char *text = input_read_text(path, decode, error);
  if (!text) return false;
  const bool done =
      *text ? tuning_files_set(files, part, text, error) : error_set(error, "the file is empty");
  free(text);
  return done || error_in(error, "%s", path);
}
