#include "files/error.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 2, 0))) static void describe(Error *error, const char *format,
                                                           va_list arguments) {
  (void)vsnprintf(error->text, sizeof error->text, format, arguments);
  // A message quotes the file, whose bytes must not steer the terminal.
  for (char *at = error->text; *at; at++)
    if ((unsigned char)*at < ' ' || *at == 0x7f) *at = '?';
}

bool error_set(Error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  describe(error, format, arguments);
  va_end(arguments);
  return false;
}

bool error_in(Error *error, const char *format, ...) {
  const Error cause = *error;
  Error place;
  va_list arguments;
  va_start(arguments, format);
  describe(&place, format, arguments);
  va_end(arguments);
  return error_set(error, "%.700s: %s", place.text, cause.text);
}

bool error_no_memory(Error *error) { return error_set(error, "out of memory"); }
