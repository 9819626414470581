// Reads a whole file, pipe or device into memory. Safe on any thread but the audio thread.
#ifndef FILES_INPUT_FILE_H
#define FILES_INPUT_FILE_H

#include <stddef.h>
#include <stdint.h>

#include "files/text.h"

enum { INPUT_MAX_MIB = 64, INPUT_MAX_BYTES = INPUT_MAX_MIB << 20 };

typedef struct {
  uint8_t *data; // the caller frees it
  size_t size;
} Bytes;

// The path "-" is standard input. An error names the file.
bool input_read(const char *path, Bytes *bytes, Error *error);

// The same as plain text. The caller frees it; NULL on failure.
char *input_read_text(const char *path, TextDecoder *decode, Error *error);

// Refuses a file that is over the limit, for readers that open it themselves.
bool input_check_size(const char *path, Error *error);

#endif
