#include "tests/bank/portrait.h"

#include <math.h>
#include <stdlib.h>

#include <ebur128.h>

#define FLOOR_DB (-68.0)
#define LOWEST_CENTRE 44.2 // Hz
#define OCTAVE_Q 1.2       // of each of three band-passes in a row

enum { LANES = 12, POLE_PAIRS = 3 }; // the octaves, rounded up to whole vectors

// Shares of the recording. The early spans are short, since a note changes fastest there.
static const double SPAN_EDGES[PORTRAIT_SPANS + 1] = {0, 0.08, 0.3, 0.7, 1};

static double floored_db(double power) { return fmax(10 * log10(power + 1e-30), FLOOR_DB); }

static size_t span_edge(Signal signal, int span) {
  return (size_t)(SPAN_EDGES[span] * (double)signal.frames);
}

// The filters are state-variable ones, which stay exact in single precision at 44 Hz.
static void measure_octaves(Signal signal, Portrait *portrait) {
  float tuning[LANES] = {0}, scale[LANES] = {0};
  float band[POLE_PAIRS][LANES] = {{0}}, low[POLE_PAIRS][LANES] = {{0}};
  for (int n = 0; n < PORTRAIT_OCTAVES; n++) {
    const double g = tan(M_PI * fmin(LOWEST_CENTRE * exp2(n) / signal.rate, 0.4));
    tuning[n] = (float)g;
    scale[n] = (float)(1 / (1 + g * (g + 1 / OCTAVE_Q)));
  }
  for (int span = 0; span < PORTRAIT_SPANS; span++) {
    const size_t from = span_edge(signal, span), to = span_edge(signal, span + 1);
    float sum[LANES] = {0};
    for (size_t i = from; i < to; i++) {
      float x[LANES];
      // A faint, high tone keeps denormals out.
      for (int n = 0; n < LANES; n++) x[n] = signal.x[i] + (i % 3 ? 1e-7f : -2e-7f);
      for (int pair = 0; pair < POLE_PAIRS; pair++)
        for (int n = 0; n < LANES; n++) {
          const float passed = scale[n] * (band[pair][n] + tuning[n] * (x[n] - low[pair][n]));
          low[pair][n] += 2 * tuning[n] * passed;
          band[pair][n] = 2 * passed - band[pair][n];
          x[n] = passed * (float)(1 / OCTAVE_Q);
        }
      for (int n = 0; n < LANES; n++) sum[n] += x[n] * x[n];
    }
    for (int n = 0; n < PORTRAIT_OCTAVES; n++)
      portrait->octave[span][n] = floored_db(sum[n] / (double)(to - from));
  }
}

// Lines hardly raise the geometric mean of an octave's bins, so that is the level of its noise.
static double noise_db(Signal signal) {
  const Spectrum spectrum = spectrum_of(signal);
  double noise = 0;
  for (size_t from = (size_t)(100 / spectrum.bin_hertz); 2 * from <= spectrum.bins; from *= 2) {
    double logs = 0;
    for (size_t bin = from; bin < 2 * from; bin++) logs += log(spectrum.power[bin]);
    noise += (double)from * exp(logs / (double)from);
  }
  free(spectrum.power);
  return fmax(level_db(signal) + 10 * log10(noise / spectrum.total), FLOOR_DB);
}

Portrait portrait_of(Signal left, Signal right) {
  Portrait portrait;
  measure_octaves(left, &portrait);
  for (int span = 0; span < PORTRAIT_SPANS; span++) {
    const size_t from = span_edge(left, span), to = span_edge(left, span + 1);
    double sum = 0;
    for (size_t i = from; i < to; i++) sum += (left.x[i] - right.x[i]) * (left.x[i] - right.x[i]);
    portrait.side[span] = floored_db(sum / 4 / (double)(to - from));
  }
  const double later = 0.35 * (double)left.frames / left.rate;
  portrait.noise[0] = noise_db(signal_part(left, 0, 0.17));
  portrait.noise[1] = noise_db(signal_part(left, later, later + 0.34));
  return portrait;
}

double portrait_distance(const Portrait *a, const Portrait *b) {
  double squares = 0, width = 0, noise = 0;
  int heard = 0;
  for (int span = 0; span < PORTRAIT_SPANS; span++) {
    for (int n = 0; n < PORTRAIT_OCTAVES; n++) {
      squares += pow(a->octave[span][n] - b->octave[span][n], 2);
      heard += fmax(a->octave[span][n], b->octave[span][n]) > FLOOR_DB;
    }
    width += fabs(a->side[span] - b->side[span]) / PORTRAIT_SPANS;
  }
  for (int n = 0; n < PORTRAIT_GLIMPSES; n++) noise = fmax(noise, fabs(a->noise[n] - b->noise[n]));
  return fmax(sqrt(squares / fmax(heard, 1)), fmax(width, noise) / 2);
}

double portrait_movement(const Portrait *portrait) {
  double squares = 0;
  int heard = 0;
  for (int n = 0; n < PORTRAIT_OCTAVES; n++) {
    double least = INFINITY, most = FLOOR_DB;
    for (int span = 0; span < PORTRAIT_SPANS; span++) {
      least = fmin(least, portrait->octave[span][n]);
      most = fmax(most, portrait->octave[span][n]);
    }
    squares += pow(most - least, 2);
    heard += most > FLOOR_DB;
  }
  return sqrt(squares / fmax(heard, 1));
}

Lufs lufs_of(Signal left, Signal right) {
  ebur128_state *meter = ebur128_init(2, (unsigned long)left.rate, EBUR128_MODE_I);
  const size_t block = (size_t)(left.rate / 10);
  float *frames = calloc(2 * block, sizeof *frames);
  if (!meter || !frames) abort();
  Lufs lufs = {.loudest = -INFINITY};
  for (size_t at = 0; at + block <= left.frames; at += block) {
    for (size_t i = 0; i < block; i++) {
      frames[2 * i] = left.x[at + i];
      frames[2 * i + 1] = right.x[at + i];
    }
    ebur128_add_frames_float(meter, frames, block);
    double now;
    ebur128_loudness_momentary(meter, &now);
    lufs.loudest = fmax(lufs.loudest, now);
  }
  ebur128_loudness_global(meter, &lufs.integrated);
  ebur128_destroy(&meter);
  free(frames);
  return lufs;
}
