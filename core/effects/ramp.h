// The effects take new settings once a tick, and reach them in a straight line by the next.
#ifndef CORE_EFFECTS_RAMP_H
#define CORE_EFFECTS_RAMP_H

#include <stdbool.h>

#include "core/dsp/maths.h"
#include "core/dsp/oversampling.h"
#include "core/dsp/smoother.h"

#define EFFECT_LAG_SECONDS 0.006f

typedef struct {
  float rate;
  int tick_frames;
  float tick_seconds;
  float lag; // for a Smoother that follows a setting
} EffectClock;

// The share of the way that a one-pole lag of `seconds` goes in a tick.
static inline float effect_lag(const EffectClock *clock, float seconds) {
  return 1 - exp2_of(-1.442695f * clock->tick_seconds / seconds);
}

static inline EffectClock effect_clock(float rate, int tick_frames) {
  EffectClock clock = {rate, tick_frames, (float)tick_frames / rate, 0};
  clock.lag = effect_lag(&clock, EFFECT_LAG_SECONDS);
  return clock;
}

// The coefficient k of the low-pass y += k (x - y). Above the band it leaves the sound nearly
// whole.
static inline float one_pole(const EffectClock *clock, float hertz) {
  return 1 - exp2_of((float)(-1.442695 * TAU) * hertz / clock->rate);
}

// Moves a setting toward `goal`, or with `snap` puts it there. Returns whether it has moved.
static inline bool follow_setting(Smoother *setting, float goal, float lag, bool snap) {
  if (snap) {
    *setting = (Smoother){goal, goal, goal};
    return true;
  }
  if (setting->now == goal && setting->halfway == goal) return false;
  const Smoother before = *setting;
  setting->goal = goal;
  smoother_follow(setting, lag);
  // Above 1, rounding stops a smoother short of its goal.
  if (setting->now == before.now && setting->halfway == before.halfway)
    setting->now = setting->halfway = goal;
  return true;
}

// Four values on their way. Each frame's is worked out afresh, so that no rounding builds up.
typedef struct {
  Quad from, slope, to;
} Ramp;

static inline void ramp_to(Ramp *ramp, Quad to, const EffectClock *clock, bool snap) {
  ramp->from = snap ? to : ramp->to;
  ramp->to = to;
  ramp->slope = (to - ramp->from) * (1 / (float)clock->tick_frames);
}

static inline Quad ramp_at(const Ramp *ramp, int into_tick) {
  return ramp->from + ramp->slope * (float)into_tick;
}

// Advances four phases, which run from -1 to 1, and returns a wave within 0.1% of their sine.
static inline Quad advance_sines(Quad *phase, Quad cycles) {
  Quad wave;
  for (int n = 0; n < 4; n++) {
    float x = (*phase)[n] + 2 * cycles[n];
    if (x >= 1) x -= 2;
    (*phase)[n] = x;
    const float parabola = 4 * x * (1 - fabsf(x));
    wave[n] = parabola * (0.775f + 0.225f * fabsf(parabola));
  }
  return wave;
}

#endif
