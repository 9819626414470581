#include "core/output/cv_out.h"

#define PULSE_SECONDS 0.001f

Bobs voice_bobs(const Voice *voice, const float motion[MOTION_COUNT]) {
  const PendulumSpec *spec = &voice->body.pendulum.spec;
  const double x1 = spec->length1 * motion[SIN1], y1 = -spec->length1 * motion[COS1];
  return (Bobs){x1, y1, x1 + spec->length2 * motion[SIN2], y1 - spec->length2 * motion[COS2]};
}

static float energy_share(const Voice *voice, const float m[MOTION_COUNT]) {
  const float *k = voice->coefficient, w1 = m[OMEGA1], w2 = m[OMEGA2];
  const float c = m[COS1] * m[COS2] + m[SIN1] * m[SIN2];
  const float kinetic = (k[MASS_A] * w1 * w1 + w2 * w2) / 2 + k[MASS_C] * c * w1 * w2;
  const float energy = maxf(kinetic + k[WEIGHT1] * (1 - m[COS1]) + k[WEIGHT2] * (1 - m[COS2]), 0);
  return energy / (energy + voice->body.upright / (float)voice->body.pendulum.b);
}

static void follow_voice(CvOut *cv, const Stage *stage, const Voice *voice, int frame) {
  const int steps = 1 << voice->lane[0].tier;
  const float(*motion)[MOTION_COUNT] = &stage->rack.traced[0][(long)frame * steps];
  const Bobs bobs = voice_bobs(voice, motion[0]);
  cv->last[CV_OUT_X1] = (float)bobs.x1;
  cv->last[CV_OUT_Y1] = (float)bobs.y1;
  cv->last[CV_OUT_X2] = (float)bobs.x2;
  cv->last[CV_OUT_Y2] = (float)bobs.y2;
  cv->last[CV_OUT_ENERGY] = energy_share(voice, motion[0]);
  for (int step = 0; step < steps; step++) {
    const float sin2 = motion[step][SIN2];
    if (cv->voice == voice && motion[step][COS2] < 0 && (sin2 < 0) != (cv->sin2 < 0))
      cv->pulse_left = (int)(PULSE_SECONDS * stage->clock.rate + 0.5f);
    cv->voice = voice;
    cv->sin2 = sin2;
  }
}

void cv_out_render(CvOut *cv, const Stage *stage, const Voice *voice, int into_tick,
                   float *const buffers[CV_OUT_COUNT], uint32_t start, int frames) {
  const Modulators *shared = &stage->modulators;
  const bool enabled = controls_choice(&stage->controls, PARAM_ENABLED);
  if (!enabled) *cv = (CvOut){0};
  if (!voice) cv->voice = NULL;
  for (int frame = 0; frame < frames; frame++) {
    if (voice) follow_voice(cv, stage, voice, frame);
    cv->last[CV_OUT_FLIP] = cv->pulse_left > 0 ? 1.0f : 0.0f;
    cv->pulse_left -= cv->pulse_left > 0;
    if (enabled) {
      const float along = (float)(into_tick + frame) / (float)stage->clock.tick_frames;
      cv->last[CV_OUT_SWAY_X] = mixf(shared->sway_before[0], shared->sway.x, along);
      cv->last[CV_OUT_SWAY_Y] = mixf(shared->sway_before[1], shared->sway.y, along);
    }
    for (int n = 0; n < CV_OUT_COUNT; n++)
      if (buffers[n]) buffers[n][start + (uint32_t)frame] = clampf(cv->last[n], -1, 1);
  }
}
