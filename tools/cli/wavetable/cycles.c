#include "tools/cli/wavetable/cycles.h"

#include <math.h>

#include "core/dsp/maths.h"

enum { WRAP = CYCLE_SAMPLES - 1, COARSE_STEP = 4 };

static const double PEAK = 0.98, SILENT_RMS = 1e-9;
// One spike of a cycle must not make the whole table faint; a cycle beyond this crest gives way.
static const double HIGHEST_CREST = 5;

// The one wave through these samples that has nothing above their own highest harmonic.
static void interpolate(Cycle *cycle, const float *samples, int period) {
  const int step = CYCLE_SAMPLES / period;
  float kernel[CYCLE_SAMPLES] = {1};
  for (int i = 1; i < CYCLE_SAMPLES; i++)
    kernel[i] = (float)(sin(PI * i / step) / (period * tan(PI * i / CYCLE_SAMPLES)));
  for (int i = 0; i < CYCLE_SAMPLES; i++) {
    double sum = 0;
    for (int n = 0; n < period; n++) sum += samples[n] * kernel[(i - n * step) & WRAP];
    cycle->sample[i] = (float)sum;
  }
}

void cycle_from_sound(Cycle *cycle, const float *sound, int period) {
  // The cycle starts as the second period and ends as the first, which leads into the second.
  Cycle joined = {{0}};
  double mean = 0;
  for (int i = 0; i < period; i++) {
    const double first = 0.5 - 0.5 * cos(PI * i / period);
    joined.sample[i] = (float)(first * sound[i] + (1 - first) * sound[period + i]);
    mean += (double)joined.sample[i] / period;
  }
  for (int i = 0; i < period; i++) joined.sample[i] -= (float)mean;
  if (period == CYCLE_SAMPLES)
    *cycle = joined;
  else
    interpolate(cycle, joined.sample, period);
}

static double overlap(const Cycle *cycle, int turn, const Cycle *model, int step) {
  double sum = 0;
  for (int i = 0; i < CYCLE_SAMPLES; i += step)
    sum += cycle->sample[(i + turn) & WRAP] * model->sample[i];
  return sum;
}

static int best_turn(const Cycle *cycle, const Cycle *model, int first, int last, int step) {
  int best = first;
  double most = -INFINITY;
  for (int turn = first; turn <= last; turn += step) {
    const double here = overlap(cycle, turn, model, step > 1 ? 2 : 1);
    if (here <= most) continue;
    most = here;
    best = turn;
  }
  return best;
}

static void align(Cycle *cycle, const Cycle *model) {
  const Cycle before = *cycle;
  const int near = best_turn(cycle, model, 0, WRAP, COARSE_STEP);
  const int turn = best_turn(cycle, model, near - COARSE_STEP, near + COARSE_STEP, 1);
  for (int i = 0; i < CYCLE_SAMPLES; i++) cycle->sample[i] = before.sample[(i + turn) & WRAP];
}

static double rms_of(const Cycle *cycle) {
  return sqrt(overlap(cycle, 0, cycle, 1) / CYCLE_SAMPLES);
}

static double crest_of(const Cycle *cycle) {
  float peak = 0;
  for (int i = 0; i < CYCLE_SAMPLES; i++) peak = maxf(peak, fabsf(cycle->sample[i]));
  return peak / rms_of(cycle);
}

int cycles_match(Cycle *cycles, int count) {
  double crest = 1;
  for (int n = 0; n < count; n++)
    if (rms_of(&cycles[n]) > SILENT_RMS)
      crest = fmax(crest, fmin(crest_of(&cycles[n]), HIGHEST_CREST));
  Cycle sine; // the first cycle's fundamental rises from 0, as other tables' do
  for (int i = 0; i < CYCLE_SAMPLES; i++) sine.sample[i] = (float)sin(TAU * i / CYCLE_SAMPLES);
  const Cycle *model = &sine;
  int silent = 0;
  for (Cycle *cycle = cycles; cycle < cycles + count; cycle++) {
    const double rms = rms_of(cycle);
    if (rms <= SILENT_RMS) {
      silent++;
      continue;
    }
    const double gain = PEAK / (rms * fmax(crest, crest_of(cycle)));
    for (int i = 0; i < CYCLE_SAMPLES; i++) cycle->sample[i] = (float)(gain * cycle->sample[i]);
    align(cycle, model);
    model = cycle;
  }
  return silent;
}
