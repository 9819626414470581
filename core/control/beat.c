#include "core/control/beat.h"

#include <math.h>

#define SLOWEST_TEMPO 1.0
#define FASTEST_TEMPO 1000.0
#define SHORTEST_BAR (1.0 / 16)
#define LONGEST_BAR 1024.0
#define LATEST_BEAT 1e9
// Hosts round to ticks, of which a beat has at least 960, and some send a float.
#define TICK_ROUNDING (1.0 / 900)
#define FLOAT_ROUNDING 2e-7
#define SMALLEST_JUMP 0.05 // beats; less is a correction, as in a tempo ramp

static void count_from(Beat *beat, double now) {
  beat->origin = now;
  beat->frames = 0;
  beat->per_frame = beat->tempo / (60 * beat->sample_rate);
}

Beat beat_initial(double sample_rate) {
  Beat beat = {.tempo = 120, .bar_length = 4, .sample_rate = sample_rate};
  count_from(&beat, 0);
  return beat;
}

static double within(double value, double low, double high, double otherwise) {
  return value > 0 && isfinite(value) ? fmin(fmax(value, low), high) : otherwise;
}

bool beat_follow(Beat *beat, Transport transport) {
  const double now = beat_after(beat, 0), tempo_before = beat->tempo;
  beat->tempo = within(transport.tempo, SLOWEST_TEMPO, FASTEST_TEMPO, beat->tempo);
  beat->bar_length = within(transport.bar_length, SHORTEST_BAR, LONGEST_BAR, beat->bar_length);
  if (beat->tempo != tempo_before) count_from(beat, now);

  const bool stated = fabs(transport.beat) < LATEST_BEAT;
  if (stated)
    beat->located = transport.beat;
  else if (beat->rolling)
    beat->located = now;
  const bool rolls_again = transport.rolling && !beat->rolling;
  const bool starts = rolls_again && !transport.resumes;
  beat->rolling = transport.rolling;
  beat->starts += starts;

  const double error = beat->rolling ? fabs(beat->located - now) : 0;
  if (rolls_again || error > TICK_ROUNDING + FLOAT_ROUNDING * fabs(now) + 2 * beat->per_frame) {
    count_from(beat, beat->located);
    beat->jumps += rolls_again || error > SMALLEST_JUMP;
  }
  return starts;
}

int64_t beat_frames_until(const Beat *beat, double when) {
  return (int64_t)floor((when - beat->origin) / beat->per_frame + 0.5) - beat->frames;
}
