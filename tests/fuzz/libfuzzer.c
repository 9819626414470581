// libFuzzer's entry point. READER names the check, and `make fuzz` builds one program for each.
#include "tests/fuzz/readers.h"

#ifndef READER
#define READER check_midi
#endif

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  READER(bytes, size);
  return 0;
}
