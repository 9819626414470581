// cmocka, and the assertions that the tests of the command share.
#ifndef TESTS_CLI_CHECKS_H
#define TESTS_CLI_CHECKS_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define EACH(row, table)                                                                           \
  for (__typeof__(&(table)[0]) row = (table); row < (table) + sizeof(table) / sizeof(table)[0];    \
       row++)

static inline void expect_text(const char *text, const char *part) {
  if (!strstr(text, part)) fail_msg("expected \"%s\" in: %s", part, text);
}

static inline void expect_near(double got, double wanted, double margin) {
  if (!(fabs(got - wanted) <= margin)) fail_msg("%.15g is not %.15g +- %g", got, wanted, margin);
}

#endif
