// Why something failed, in words for the user. Safe on any thread.
#ifndef TOOLS_FILES_PROBLEM_H
#define TOOLS_FILES_PROBLEM_H

#include <stdbool.h>

enum { PROBLEM_SIZE = 1536 };

typedef struct {
  char text[PROBLEM_SIZE]; // one line, with no control characters
} Problem;

// Both return false, so that a function can end with `return problem_set(...)`.
bool problem_set(Problem *problem, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Says where it happened: puts the text and ": " in front.
bool problem_in(Problem *problem, const char *format, ...) __attribute__((format(printf, 2, 3)));

bool problem_no_memory(Problem *problem);

#endif
