#define _GNU_SOURCE // for strtod_l
#include "core/params/decimal.h"

#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LENGTH = 512 };

// glibc and musl both answer with a constant, so this allocates nothing and cannot fail.
static locale_t c_locale(void) { return newlocale(LC_ALL_MASK, "C", (locale_t)0); }

const char *decimal_read(const char *text, double *value) {
  // Word processors turn a hyphen into a minus sign or an en dash.
  const bool typeset_minus = strncmp(text, "\u2212", 3) == 0 || strncmp(text, "\u2013", 3) == 0;
  if (typeset_minus) text += 3;
  // Copying only these characters keeps "nan", "inf" and hexadecimal from strtod_l.
  const size_t length = strspn(text, "0123456789+-.,eE");
  if (length >= MAX_LENGTH) return NULL;
  char plain[MAX_LENGTH], *end;
  memcpy(plain, text, length);
  plain[length] = '\0';
  char *comma = strchr(plain, ',');
  if (comma) *comma = '.';
  const locale_t locale = c_locale();
  const double read = strtod_l(plain, &end, locale);
  freelocale(locale);
  *value = typeset_minus ? -read : read;
  return end == plain ? NULL : text + (end - plain);
}

void decimal_write(char *text, size_t room, char style, int precision, double value) {
  const locale_t locale = c_locale(), before = uselocale(locale);
  (void)snprintf(text, room, style == 'g' ? "%.*g" : "%.*f", precision, value);
  uselocale(before);
  freelocale(locale);
}
