// Why something failed, in words for the user. Safe on any thread.
#ifndef FILES_ERROR_H
#define FILES_ERROR_H

#include <stdbool.h>

enum { ERROR_SIZE = 1536 };

typedef struct {
  char text[ERROR_SIZE]; // one line, with no control characters
} Error;

// Both return false, so that a function can end with `return error_set(...)`.
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Says where it happened: puts the text and ": " in front.
bool error_in(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

bool error_no_memory(Error *error);

#endif
