// Builds Standard MIDI Files for tests, from bytes written in hexadecimal.
#ifndef TESTS_CLI_SMF_H
#define TESTS_CLI_SMF_H

#include <stdint.h>
#include <stdlib.h>

typedef struct {
  uint8_t bytes[1024];
  size_t size;
} Smf;

// Takes "MThd[0000 0001 0060] MTrk[00 90 3c 64]": pairs of lower-case hexadecimal digits are
// bytes, four characters from a capital on are a name, and brackets put a length before their body.
static inline Smf smf(const char *text) {
  Smf file = {0};
  size_t body = 0;
  for (; *text; text++) {
    if (*text == '[') {
      body = file.size += 4;
    } else if (*text == ']') {
      file.bytes[body - 2] = (uint8_t)((file.size - body) >> 8);
      file.bytes[body - 1] = (uint8_t)(file.size - body);
    } else if (*text >= 'A' && *text <= 'Z') {
      for (int i = 0; i < 4; i++) file.bytes[file.size++] = (uint8_t)text[i];
      text += 3;
    } else if (*text != ' ') {
      file.bytes[file.size++] = (uint8_t)strtol((char[]){text[0], text[1], 0}, NULL, 16);
      text++;
    }
  }
  return file;
}

// At 96 ticks a quarter note, so that 0x60 ticks are half a second.
#define SMF_TYPE_0 "MThd[0000 0001 0060]"

#endif
