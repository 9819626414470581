#include "ui/model/analysis.h"

#include <complex.h>
#include <stdlib.h>

#include "ui/gfx/geometry.h"

enum { OVERLAP = SNAPSHOT_POINTS_PER_CYCLE * 3 / 4 }; // the fewest points that are compared
static const double LEVEL_FALL_DB = 36, HOLD_SECONDS = 1.5;
static const double CHAOS_SECONDS = 0.35, SPECTRUM_SECONDS = 0.12, WAVE_SECONDS = 0.6;
static const double QUIETEST_WAVE = 0.01;
// Differences up to the first come from lags that miss the period by a fraction of a point.
static const double TONE_DIFFERENCE = 0.05, CHAOS_DIFFERENCE = 0.55;
static const double STILL = 4; // the variance of a trail that is only rounding

Analysis analysis_at_rest(void) {
  const Levels silent = {{LEVEL_FLOOR_DB, LEVEL_FLOOR_DB}, {LEVEL_FLOOR_DB, LEVEL_FLOOR_DB}, 0};
  return (Analysis){.output = silent, .input = silent, .wave_peak = QUIETEST_WAVE};
}

static void follow(Levels *levels, const float *peaks, double seconds) {
  levels->held_for += seconds;
  const bool expired = levels->held_for > HOLD_SECONDS;
  if (expired) levels->held_for = 0;
  for (int side = 0; side < 2; side++) {
    const double fallen = fmax(levels->level[side] - LEVEL_FALL_DB * seconds, LEVEL_FLOOR_DB);
    const double peak = peaks ? 20 * log10(clamp(peaks[side], 1e-6, 1)) : LEVEL_FLOOR_DB;
    levels->level[side] = fmax(fallen, peak);
    if (levels->level[side] > levels->held[side] + 1) levels->held_for = 0;
    if (expired || levels->level[side] > levels->held[side])
      levels->held[side] = levels->level[side];
  }
}

void analysis_follow_level(Analysis *analysis, const Snapshot *snapshot, double seconds) {
  follow(&analysis->output, snapshot ? snapshot->peak : NULL, seconds);
  follow(&analysis->input, snapshot ? snapshot->input_peak : NULL, seconds);
  if (!snapshot) return;
  int highest = 0;
  for (int i = 0; i < SNAPSHOT_WAVE; i++)
    if (abs(snapshot->wave[i]) > highest) highest = abs(snapshot->wave[i]);
  analysis->wave_peak = fmax(fmax((double)highest / SNAPSHOT_UNIT, QUIETEST_WAVE),
                             analysis->wave_peak * exp(-seconds / WAVE_SECONDS));
}

// Arm 2 alone, since the motor keeps arm 1 regular even in chaos. Returns the variance.
static double centred_arm(const SnapshotPose *trail, uint32_t points, Point arm[SNAPSHOT_POINTS]) {
  Point mean = {0, 0};
  for (uint32_t i = 0; i < points; i++) {
    arm[i] = (Point){trail[i].x2 - trail[i].x1, trail[i].y2 - trail[i].y1};
    mean = (Point){mean.x + arm[i].x / points, mean.y + arm[i].y / points};
  }
  double variance = 0;
  for (uint32_t i = 0; i < points; i++) {
    arm[i] = (Point){arm[i].x - mean.x, arm[i].y - mean.y};
    variance += (arm[i].x * arm[i].x + arm[i].y * arm[i].y) / points;
  }
  return variance;
}

double trail_irregularity(const SnapshotPose *trail, uint32_t points) {
  Point arm[SNAPSHOT_POINTS];
  if (points < 2 * SNAPSHOT_POINTS_PER_CYCLE || centred_arm(trail, points, arm) < STILL) return -1;
  double least = 1, total = 0;
  for (uint32_t lag = 1; lag + OVERLAP <= points; lag++) {
    double both = 0, early = 1, late = 1;
    for (uint32_t i = lag; i < points; i += 3) {
      const Point a = arm[i - lag], b = arm[i];
      both += a.x * b.x + a.y * b.y;
      early += a.x * a.x + a.y * a.y;
      late += b.x * b.x + b.y * b.y;
    }
    // Against the mean of all shorter lags, or any smooth motion would match itself at lag 1.
    const double difference = fmax(1 - both / sqrt(early * late), 0);
    total += difference;
    least = fmin(least, difference * lag / total);
  }
  return clamp((sqrt(least) - TONE_DIFFERENCE) / (CHAOS_DIFFERENCE - TONE_DIFFERENCE), 0, 1);
}

// An iterative radix-2 transform, whose input is in bit-reversed order.
static void transform(double complex *data) {
  for (int half = 1; half < SNAPSHOT_WAVE; half *= 2) {
    const double complex turn = cexp(-PI * I / half);
    double complex factor = 1;
    for (int k = 0; k < half; k++, factor *= turn)
      for (int i = k; i < SNAPSHOT_WAVE; i += 2 * half) {
        const double complex odd = factor * data[i + half];
        data[i + half] = data[i] - odd;
        data[i] += odd;
      }
  }
}

static int bits_reversed(int index) {
  int reversed = 0;
  for (int bit = 1; bit < SNAPSHOT_WAVE; bit *= 2) reversed = 2 * reversed + ((index & bit) != 0);
  return reversed;
}

static void take_spectrum(Analysis *analysis, const int16_t *wave, double share) {
  double complex data[SNAPSHOT_WAVE];
  double mean = 0; // a slow swing would otherwise leak into the lowest bins
  for (int i = 0; i < SNAPSHOT_WAVE; i++) mean += (double)wave[i] / SNAPSHOT_WAVE;
  for (int i = 0; i < SNAPSHOT_WAVE; i++) {
    const double hann = 1 - cos(TAU * i / SNAPSHOT_WAVE);
    data[bits_reversed(i)] = (wave[i] - mean) * hann * 2 / SNAPSHOT_WAVE / SNAPSHOT_UNIT;
  }
  transform(data);
  for (int bin = 0; bin < SPECTRUM_BINS; bin++) {
    const double power = creal(data[bin]) * creal(data[bin]) + cimag(data[bin]) * cimag(data[bin]);
    const double height = clamp(1 + 10 * log10(power + 1e-20) / SPECTRUM_RANGE_DB, 0, 1);
    analysis->spectrum[bin] = (float)mix(analysis->spectrum[bin], height, share);
  }
}

void analysis_take(Analysis *analysis, const Snapshot *snapshot, double seconds) {
  const double chaos =
      snapshot->pendulums ? trail_irregularity(snapshot->trail[0], snapshot->points) : -1;
  if (chaos >= 0)
    analysis->chaos =
        mix(chaos, analysis->chaos, analysis->measured ? exp(-seconds / CHAOS_SECONDS) : 0);
  analysis->measured = chaos >= 0 || (analysis->measured && snapshot->pendulums);
  take_spectrum(analysis, snapshot->wave,
                is_audible(snapshot) ? 1 - exp(-seconds / SPECTRUM_SECONDS) : 1);
  analysis->version++;
}
