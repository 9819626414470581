#include "tools/files/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tools/files/text.h"

enum { MAX_LENGTH = 96 };

bool number_read_with(const char *text, const NumberUnit *units, double *value, Problem *problem) {
  const char *start = text + strspn(text, " \t");
  const bool typeset_minus = strncmp(start, "\u2212", 3) == 0;
  if (typeset_minus) start += 3;
  // Copying only these keeps "nan", "inf" and hexadecimal from strtod.
  const size_t length = strspn(start, "0123456789+-.,eE");
  char plain[MAX_LENGTH], *end;
  text_copy(plain, length < sizeof plain ? length + 1 : 1, start);
  char *comma = strchr(plain, ',');
  if (comma) *comma = '.';
  *value = typeset_minus ? -strtod(plain, &end) : strtod(plain, &end);
  const char *rest = start + (end - plain);
  rest += strspn(rest, " \t");
  while (*rest && units && units->spelling && !text_same_name(rest, units->spelling)) units++;
  if (end == plain || (*rest && !(units && units->spelling)))
    return problem_set(problem, "'%.40s' is not a number", text);
  // Dividing by 1000 is exact where multiplying by 0.001 is not.
  if (*rest) *value = units->factor < 1 ? *value / (1 / units->factor) : *value * units->factor;
  return isfinite(*value) || problem_set(problem, "'%.40s' is too large", text);
}

bool number_read(const char *text, double *value, Problem *problem) {
  return number_read_with(text, NULL, value, problem);
}

static bool read_clock(const char *text, double *seconds, Problem *problem) {
  double minutes = 0;
  const char *at = text + strspn(text, " \t");
  for (int field = 0; field < 2; field++) {
    const size_t digits = strspn(at, "0123456789");
    if (!digits || digits > 6 || at[digits] != ':') break;
    const double part = strtod(at, NULL);
    if (field && part >= 60) break;
    minutes = minutes * 60 + part;
    at += digits + 1;
  }
  if (!number_read(at, seconds, problem) || *seconds < 0 || *seconds >= 60)
    return problem_set(problem, "'%.40s' is not a time such as 1:30", text);
  *seconds += minutes * 60;
  return true;
}

bool number_read_seconds(const char *text, double *seconds, Problem *problem) {
  static const NumberUnit UNITS[] = {{"s", 1},    {"sec", 1},  {"seconds", 1}, {"ms", 1e-3},
                                     {"min", 60}, {"h", 3600}, {NULL, 0}};
  if (!(strchr(text, ':') ? read_clock(text, seconds, problem)
                          : number_read_with(text, UNITS, seconds, problem)))
    return false;
  if (*seconds < 0) return problem_set(problem, "the time '%.40s' is negative", text);
  return *seconds <= MAX_SECONDS ||
         problem_set(problem, "'%.40s' is beyond the limit of %d hours", text, MAX_HOURS);
}
