#include "core/voice/tone_coefficients.h"

#include <math.h>

#define MIDDLE_C 261.62557f
#define CLIP_BANDWIDTH 8500.0f // Hz

// At the ends of `bright` and at its middle, one order is heard exactly alone.
static void set_pickups(const CoefficientInputs *s, const Level *level, float *c) {
  const float *p = s->patch->value;
  const SinCos turned =
      p[PARAM_ROTATION] != 0 ? sin_cos(p[PARAM_ROTATION] * (PI / 180)) : (SinCos){0, 1};
  const SinCos apart = sin_cos(p[PARAM_WIDTH] * (PI / 4));
  c[PICK_LEFT_X] = (float)(turned.cos * apart.cos + turned.sin * apart.sin);
  c[PICK_LEFT_Y] = (float)(turned.sin * apart.cos - turned.cos * apart.sin);
  c[PICK_RIGHT_X] = (float)(turned.cos * apart.cos - turned.sin * apart.sin);
  c[PICK_RIGHT_Y] = (float)(turned.sin * apart.cos + turned.cos * apart.sin);
  c[PICK_ARM1] = (float)s->body->pendulum.spec.length1;
  c[PICK_ARM2] = (float)s->body->pendulum.spec.length2 * p[PARAM_BOB];

  // A signal and its derivative are uncorrelated, so their powers add.
  const float x_share = (c[PICK_LEFT_X] * c[PICK_LEFT_X] + c[PICK_RIGHT_X] * c[PICK_RIGHT_X]) / 2;
  float weight[LEVEL_ORDERS], total = 0;
  for (int order = 0; order < LEVEL_ORDERS; order++) {
    weight[order] = maxf(0, 1 - fabsf(2 * p[PARAM_BRIGHT] - (float)order));
    total += weight[order] * weight[order];
  }
  for (int order = 0; order < LEVEL_ORDERS; order++) {
    const float power = x_share * level->power[order][0] + (1 - x_share) * level->power[order][1];
    c[PICK_POSITION + order] = VOICE_RMS * weight[order] / sqrtf(total * power + 1e-8f);
  }
}

float blocker_leak(const CoefficientInputs *s) {
  const float corner = clampf(s->pitch * s->cv_pitch / 12, 4, 200); // Hz
  return (float)TAU * corner * s->clock->frame_seconds;
}

// The first eighth of the knob fades the folder in while it only rounds the peaks. At the end, a
// sine's peak passes through four folds.
static void set_folder(const float *p, float *c) {
  const float fold = p[PARAM_FOLD], turns = 0.16f + fold * (0.7f + 1.7f * fold);
  c[FOLD_MIX] = smoothstep(8 * fold);
  c[FOLD_TURNS] = turns;
  c[FOLD_BIAS] = 0.16f * p[PARAM_FOLD_SYMMETRY];
  // A sine's RMS nears its argument's while that is small, and 0.707 once it is large.
  const float argument = (float)TAU * turns * VOICE_RMS, squared = argument * argument;
  c[FOLD_LEVEL] = VOICE_RMS * sqrtf(sqrtf(4 + 1 / (squared * squared)));
}

// The edges of a saturated sine hold harmonics up to about its gain. On high notes the gain gives
// way, so that they end near CLIP_BANDWIDTH and two steps a frame mostly do.
static float clip_gain(const CoefficientInputs *s) {
  const float *p = s->patch->value;
  const float widest = maxf(2, CLIP_BANDWIDTH / (s->pitch * s->cv_pitch_peak * p[PARAM_FORMANT]));
  return minf(exp2_of(1 + 5 * p[PARAM_SATURATION]), widest);
}

float saturation_demand(const CoefficientInputs *s) {
  const float *p = s->patch->value;
  if (p[PARAM_SATURATION] == 0) return 0;
  const float overtones =
      (3 * p[PARAM_CHAOS] + 2 * p[PARAM_SYNC]) * (0.3f + 3.5f * p[PARAM_BRIGHT] * p[PARAM_BRIGHT]);
  const float steepness = (1 + overtones) * (1 + 8 * p[PARAM_FOLD]);
  const float edge_hertz =
      clip_gain(s) * s->pitch * s->cv_pitch_peak * p[PARAM_FORMANT] * steepness;
  // Four times further up they are 70 dB down, and may alias to just above 20 kHz.
  return (4 * edge_hertz + 20000) * s->clock->frame_seconds;
}

static void set_saturator(const CoefficientInputs *s, float *c) {
  const float saturation = s->patch->value[PARAM_SATURATION];
  const float gain = saturation > 0 ? clip_gain(s) : 2, peak = 1.4142135f * VOICE_RMS * gain;
  c[CLIP_MIX] = smoothstep(8 * saturation);
  c[CLIP_GAIN] = gain;
  c[CLIP_BIAS] = 0.4f * s->patch->value[PARAM_FOLD_SYMMETRY];
  c[CLIP_LEVEL] = VOICE_RMS / sqrtf(1 - 1 / sqrtf(1 + peak * peak)); // exact for a sine
}

static void set_filter(const CoefficientInputs *s, const Smoother filter[FILTER_TYPES],
                       float octaves, int oversampling, float *c) {
  const float *p = s->patch->value, resonance = p[PARAM_RESONANCE];
  octaves += p[PARAM_KEY_TRACK] * log2_of(s->pitch * s->cv_pitch / MIDDLE_C);
  const float cutoff = clampf(p[PARAM_CUTOFF] * exp2_of(octaves), 10, 0.45f * s->clock->rate);
  const SinCos warp = sin_cos(PI * cutoff / (s->clock->rate * (double)(1 << oversampling)));
  const float loss = 1.4142135f * exp2_of(-4.5f * resonance); // Q from 0.707 to 16
  // Gives up half the peak's decibels, so that resonance on a harmonic does not overload.
  const float trim = sqrtf(minf(1, loss));
  c[SVF_GAIN] = (float)(warp.sin / warp.cos);
  c[SVF_LOSS] = loss;
  c[MIX_LOW] = filter[FILTER_LOW].now * trim;
  c[MIX_BAND] = filter[FILTER_BAND].now * sqrtf(1.4142135f * loss);
  c[MIX_HIGH] = filter[FILTER_HIGH].now * trim;
}

void tone_coefficients(const CoefficientInputs *s, const Level *level,
                       const Smoother filter[FILTER_TYPES], float filter_octaves, int oversampling,
                       float c[COEFFICIENT_ROWS]) {
  set_pickups(s, level, c);
  c[BLOCKER_LEAK] = c[SHAPER_LEAK] = blocker_leak(s);
  set_folder(s->patch->value, c);
  set_saturator(s, c);
  c[MIX_DRY] = filter[FILTER_OFF].now;
  if (c[MIX_DRY] < 1)
    set_filter(s, filter, filter_octaves, oversampling, c);
  else
    c[SVF_GAIN] = c[SVF_LOSS] = c[MIX_LOW] = c[MIX_BAND] = c[MIX_HIGH] = 0;
}
