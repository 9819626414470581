// Runs $BUILD/bin/swipple as a user would, in a scratch folder, and reads what it wrote.
#ifndef TESTS_CLI_PROGRAM_H
#define TESTS_CLI_PROGRAM_H

#include <sndfile.h>

#include "tests/cli/checks.h"
#include "tests/engine/measure.h"

// A test that starts in an empty folder of its own, which is also HOME and the LV2 path.
#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)
int scratch_enter(void **state);
int scratch_leave(void **state);

// Runs a shell line in which `swipple` is the program, and fails the test unless it ends with this
// status. Returns its standard output and error together, valid until the next call.
const char *shell(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

typedef struct {
  SF_INFO info;
  Signal channel[8];
} Sound;

// Valid until the test ends.
Sound read_sound(const char *path);

#endif
