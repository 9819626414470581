#include "tests/effects/track.h"

#include <stdlib.h>

#include "core/control/clock.h"
#include "core/dsp/random.h"

static void *borrow(size_t bytes) {
  static void *kept[64];
  static size_t made;
  void **slot = &kept[made++ % COUNT_OF(kept)];
  free(*slot);
  *slot = calloc(1, bytes);
  if (!*slot) abort();
  return *slot;
}

Track track_silent(double rate, double seconds) {
  const int tick = clock_make(rate).tick_frames, frames = ((int)(rate * seconds) / tick + 1) * tick;
  return (Track){borrow((size_t)frames * sizeof(Stereo)), frames, effect_clock((float)rate, tick)};
}

Track track_impulse(double rate, double seconds) {
  const Track track = track_silent(rate, seconds);
  track.frame[0][0] = track.frame[0][1] = 0.25f;
  return track;
}

Track track_sine(double seconds, double hertz) {
  const Track track = track_silent(RIG_RATE, seconds);
  for (int n = 0; n < track.frames; n++)
    track.frame[n][0] = track.frame[n][1] =
        0.1f * smoothstep((float)n / 480) * (float)sin(TAU * hertz * n / RIG_RATE);
  return track;
}

Track track_noise(double seconds) {
  const Track track = track_silent(RIG_RATE, seconds);
  float low = 0, lower = 0;
  for (int n = 0; n < track.frames; n++) {
    low += 0.3f * (0.2f * random_value(1, STREAM_SOURCE, (uint32_t)n) - low);
    track.frame[n][0] = track.frame[n][1] = lower += 0.3f * (low - lower);
  }
  return track;
}

Signal track_side(Track track, Side side) {
  float *x = borrow((size_t)track.frames * sizeof *x);
  for (int n = 0; n < track.frames; n++)
    x[n] = side == MIDDLE ? (track.frame[n][0] + track.frame[n][1]) / 2 : track.frame[n][side];
  return (Signal){x, (size_t)track.frames, track.clock.rate};
}

Signal band_of(Signal signal, double hertz) {
  float *y = borrow(signal.frames * sizeof *y);
  memcpy(y, signal.x, signal.frames * sizeof *y);
  const double angle = TAU * hertz / signal.rate, width = sin(angle) / 3;
  for (int pass = 0; pass < 4; pass++) {
    double first = 0, second = 0;
    for (size_t n = 0; n < signal.frames; n++) {
      const double state = (y[n] + 2 * cos(angle) * first - (1 - width) * second) / (1 + width);
      y[n] = (float)(width * (state - second));
      second = first;
      first = state;
    }
  }
  return (Signal){y, signal.frames, signal.rate};
}

double stereo_level_db(Track track, double from, double to) {
  const int first = (int)(from * track.clock.rate), end = (int)(to * track.clock.rate);
  double power = 0;
  for (int n = first; n < end; n++)
    power += track.frame[n][0] * track.frame[n][0] + track.frame[n][1] * track.frame[n][1];
  return 10 * log10(power / (2 * (end - first)));
}

double sine_hertz(Signal s) {
  double first = 0, last = 0;
  int crossings = 0;
  for (size_t n = 1; n < s.frames; n++) {
    if (s.x[n - 1] >= 0 || s.x[n] < 0) continue;
    last = (double)n - s.x[n] / (s.x[n] - s.x[n - 1]);
    if (crossings++ == 0) first = last;
  }
  return (crossings - 1) * s.rate / (last - first);
}

double widest_cents(Signal signal, double hertz) {
  double widest = 0;
  for (int n = 1; n * 0.02 * signal.rate < (double)signal.frames; n++) {
    const double heard = sine_hertz(signal_part(signal, (n - 1) * 0.02, n * 0.02));
    widest = fmax(widest, fabs(1200 * log2(heard / hertz)));
  }
  return widest;
}
