// All that voices read and do not own. Only the engine writes it.
#ifndef CORE_VOICE_CONTEXT_H
#define CORE_VOICE_CONTEXT_H

#include "core/control/cv_in.h"
#include "core/mod/matrix.h"

typedef struct {
  Clock clock;
  Controls controls;
  Matrix matrix;
  Modulators modulators;
  Midi midi;
  CvLevels cv;
  float expression_lag; // a tick's share of the way to a controller's new value
} Context;

#endif
