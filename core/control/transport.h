// Where the host's playback is.
#ifndef CORE_CONTROL_TRANSPORT_H
#define CORE_CONTROL_TRANSPORT_H

#include <stdbool.h>

// A tempo or a bar length that is not positive and finite keeps the last one.
typedef struct {
  bool rolling;
  double tempo; // quarter notes a minute
  // Quarter notes from the start of the piece, as if every bar so far had the present length.
  // NAN if the host did not say.
  double beat;
  double bar_length; // quarter notes
  bool resumes;      // the host stopped only to locate, so rolling again is no new start
} Transport;

#endif
