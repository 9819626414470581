#include "tools/files/problem.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 2, 0))) static void describe(Problem *problem, const char *format,
                                                           va_list arguments) {
  (void)vsnprintf(problem->text, sizeof problem->text, format, arguments);
  // A message quotes the file, whose bytes must not steer the terminal.
  for (char *at = problem->text; *at; at++)
    if ((unsigned char)*at < ' ' || *at == 0x7f) *at = '?';
}

bool problem_set(Problem *problem, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  describe(problem, format, arguments);
  va_end(arguments);
  return false;
}

bool problem_in(Problem *problem, const char *format, ...) {
  const Problem cause = *problem;
  Problem place;
  va_list arguments;
  va_start(arguments, format);
  describe(&place, format, arguments);
  va_end(arguments);
  return problem_set(problem, "%.700s: %s", place.text, cause.text);
}

bool problem_no_memory(Problem *problem) { return problem_set(problem, "out of memory"); }
