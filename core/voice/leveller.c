#include "core/voice/leveller.h"

#include <math.h>

#define MEAN_SECONDS 1.0f
#define RISE_SECONDS 0.03f
#define FALL_SECONDS 0.002f
#define MOST_GAIN 100.0f
#define LEAST_GAIN 0.003f
// Peak squares. Below the first, which is -45 dBFS, input counts for less and less. Above the
// second it is an overload, and does not count.
#define SOUNDING 3e-5f
#define OVERLOADED 4.0f

void leveller_tick(Leveller *leveller, const AudioIn *in, float wet, float presence,
                   float seconds) {
  const float weight = presence * (in->peak < OVERLOADED ? minf(in->peak / SOUNDING, 1) : 0);
  if (!(weight > 1e-6f && isfinite(wet))) return;
  const float lag = weight * seconds / MEAN_SECONDS;
  leveller->input = mixf(leveller->input, in->power, lag);
  leveller->wet = mixf(leveller->wet, wet, lag);
  if (leveller->wet <= 0) return;
  const float goal = clampf(sqrtf(leveller->input / leveller->wet), LEAST_GAIN, MOST_GAIN);
  const float time = goal > leveller->gain ? RISE_SECONDS : FALL_SECONDS;
  // In decibels, so that a goal far above is not overshot in a tick or two.
  leveller->gain *= exp2_of(log2_of(goal / leveller->gain) * minf(seconds / time, 1));
}
