#include "tools/readers/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/params/decimal.h"
#include "files/text.h"

bool number_read_with(const char *text, const NumberUnit *units, double *value, Error *error) {
  const char *rest = decimal_read(text + strspn(text, " \t"), value);
  if (!rest) return error_set(error, "'%.40s' is not a number", text);
  rest += strspn(rest, " \t");
  if (*rest) {
    while (units && units->spelling && !text_same_name(rest, units->spelling)) units++;
    if (!units || !units->spelling) return error_set(error, "'%.40s' is not a number", text);
    *value = decimal_scale(*value, units->factor);
  }
  return isfinite(*value) || error_set(error, "'%.40s' is too large", text);
}

bool number_read(const char *text, double *value, Error *error) {
  return number_read_with(text, NULL, value, error);
}

static bool read_clock(const char *text, double *seconds, Error *error) {
  double minutes = 0;
  const char *at = text + strspn(text, " \t");
  for (int field = 0; field < 2; field++) {
    const size_t digits = strspn(at, "0123456789");
    if (!digits || digits > 6 || at[digits] != ':') break;
    const double part = (double)strtol(at, NULL, 10);
    if (field && part >= 60) break;
    minutes = minutes * 60 + part;
    at += digits + 1;
  }
  if (!number_read(at, seconds, error) || *seconds < 0 || *seconds >= 60)
    return error_set(error, "'%.40s' is not a time such as 1:30", text);
  *seconds += minutes * 60;
  return true;
}

bool number_read_seconds(const char *text, double *seconds, Error *error) {
  static const NumberUnit UNITS[] = {{"s", 1},    {"sec", 1},  {"seconds", 1}, {"ms", 1e-3},
                                     {"min", 60}, {"h", 3600}, {NULL, 0}};
  if (!(strchr(text, ':') ? read_clock(text, seconds, error)
                          : number_read_with(text, UNITS, seconds, error)))
    return false;
  if (*seconds < 0) return error_set(error, "the time '%.40s' is negative", text);
  return *seconds <= MAX_SECONDS ||
         error_set(error, "'%.40s' is beyond the limit of %d hours", text, MAX_HOURS);
}
