// Numbers that are not controls' values, with a decimal point or comma. Not for the audio thread.
#ifndef TOOLS_READERS_NUMBER_H
#define TOOLS_READERS_NUMBER_H

#include "files/error.h"

enum { MAX_HOURS = 24, MAX_SECONDS = MAX_HOURS * 3600 }; // of any piece

typedef struct {
  const char *spelling; // in any letter case; NULL ends a list
  double factor;
} NumberUnit;

// A finite number and nothing else.
bool number_read(const char *text, double *value, Error *error);

// The same, but one of `units` may follow.
bool number_read_with(const char *text, const NumberUnit *units, double *value, Error *error);

// From 0 to MAX_SECONDS: "90", "90 s", "250ms", "1.5 min", "1h", "1:30" or "0:01:30".
bool number_read_seconds(const char *text, double *seconds, Error *error);

#endif
