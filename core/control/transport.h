// Where the host's playback is.
#ifndef CORE_CONTROL_TRANSPORT_H
#define CORE_CONTROL_TRANSPORT_H

#include <stdbool.h>

typedef struct {
  bool rolling;
  double tempo; // quarter notes a minute; one that is not positive and finite keeps the last
  double beat;  // quarter notes from the start of the piece; read when it starts to roll
} Transport;

#endif
