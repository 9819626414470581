// What follows from the sample rate.
#ifndef CORE_CONTROL_CLOCK_H
#define CORE_CONTROL_CLOCK_H

#include <stdbool.h>

#include "core/dsp/maths.h"
#include "core/kernel/kernel.h"

typedef struct {
  float rate;
  float frame_seconds;
  int tick_frames;      // between control ticks: about 0.7 ms
  int top_oversampling; // the most steps a frame: about 384,000 a second
  float top_speed;      // radians a frame, of the highest pitch that they can carry
} Clock;

static inline Clock clock_make(double rate) {
  Clock clock = {(float)rate, (float)(1 / rate), 16, OVERSAMPLINGS - 1, 0};
  for (int threshold = 32000; rate > threshold; threshold *= 2) {
    clock.tick_frames *= 2;
    clock.top_oversampling--;
  }
  if (rate < 16000) clock.tick_frames /= 2;
  clock.top_speed = minf(LONGEST_STEP * (float)(1 << clock.top_oversampling), (float)(0.45 * TAU));
  return clock;
}

// A voice that has the engine to itself can afford more steps than one of sixteen.
static inline int clock_top_oversampling(const Clock *clock, bool alone) {
  const int oversampling = clock->top_oversampling + (alone ? 2 : 0);
  return oversampling < OVERSAMPLINGS ? oversampling : OVERSAMPLINGS - 1;
}

// The share of the way that a one-pole lag of `seconds` goes in a tick.
static inline float clock_lag(const Clock *clock, float seconds) {
  return 1 - exp2_of(-1.442695f * (float)clock->tick_frames * clock->frame_seconds / seconds);
}

#endif
