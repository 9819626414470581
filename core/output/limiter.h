// The last stage before the output, which keeps every sample finite and within +-1. Any thread.
#ifndef CORE_OUTPUT_LIMITER_H
#define CORE_OUTPUT_LIMITER_H

#include <math.h>

#include "core/dsp/maths.h"

#define LIMITER_CLEAN_UP_TO 0.7079458f // -3 dBFS

// Exactly transparent up to -3 dBFS, and then a curve with no corner that never passes 1.
static inline float limited(float x) {
  if (fabsf(x) <= LIMITER_CLEAN_UP_TO) return x;
  if (isnan(x)) return 0;
  const float over = (fabsf(x) - LIMITER_CLEAN_UP_TO) / (1 - LIMITER_CLEAN_UP_TO);
  const float bent = over < 1e4f ? over / sqrtf(1 + over * over) : 1;
  return copysignf(minf(LIMITER_CLEAN_UP_TO + (1 - LIMITER_CLEAN_UP_TO) * bent, 1), x);
}

#endif
