// Two one-pole lags in a row, so that a step in the goal starts with no corner. Any thread.
#ifndef CORE_DSP_SMOOTHER_H
#define CORE_DSP_SMOOTHER_H

#include <math.h>
#include <stdbool.h>

#define SMOOTHER_NEAR_ENOUGH 4e-6f // for values from 0 to 1

typedef struct {
  float goal, halfway, now;
} Smoother;

// Returns whether it is still on its way. A lag of 1 arrives at once.
static inline bool smoother_follow(Smoother *s, float lag) {
  s->halfway += lag * (s->goal - s->halfway);
  s->now += lag * (s->halfway - s->now);
  if (fabsf(s->goal - s->now) + fabsf(s->goal - s->halfway) > SMOOTHER_NEAR_ENOUGH) return true;
  s->now = s->halfway = s->goal;
  return false;
}

#endif
