#include "core/output/cv_out.h"

#define PULSE_SECONDS 0.001f

static void follow_voice(CvOut *cv, const Context *context, const LanePool *pool,
                         const Voice *voice, int frame) {
  const Path path = oscillator_path(&voice->oscillator, pool, 0);
  const int steps = 1 << path.oversampling;
  const float(*motion)[MOTION_COUNT] = &path.step[(long)frame * steps];
  const Bobs bobs = oscillator_bobs(&voice->oscillator, motion[0]);
  cv->last[CV_OUT_X1] = (float)bobs.x1;
  cv->last[CV_OUT_Y1] = (float)bobs.y1;
  cv->last[CV_OUT_X2] = (float)bobs.x2;
  cv->last[CV_OUT_Y2] = (float)bobs.y2;
  cv->last[CV_OUT_ENERGY] = oscillator_energy(&voice->oscillator, motion[0]);
  for (int step = 0; step < steps; step++) {
    const float sin2 = motion[step][SIN2];
    if (cv->voice == voice && motion[step][COS2] < 0 && (sin2 < 0) != (cv->sin2 < 0))
      cv->pulse_left = (int)(PULSE_SECONDS * context->clock.rate + 0.5f);
    cv->voice = voice;
    cv->sin2 = sin2;
  }
}

void cv_out_render(CvOut *cv, const Context *context, const LanePool *pool, const Voice *voice,
                   int into_tick, float *const buffers[CV_OUT_COUNT], uint32_t start, int frames) {
  const Modulators *shared = &context->modulators;
  const bool enabled = controls_choice(&context->controls, PARAM_ENABLED);
  if (!enabled) *cv = (CvOut){0};
  if (!voice) cv->voice = NULL;
  for (int frame = 0; frame < frames; frame++) {
    if (voice) follow_voice(cv, context, pool, voice, frame);
    cv->last[CV_OUT_FLIP] = cv->pulse_left > 0 ? 1.0f : 0.0f;
    cv->pulse_left -= cv->pulse_left > 0;
    if (enabled) {
      const float along = (float)(into_tick + frame) / (float)context->clock.tick_frames;
      cv->last[CV_OUT_SWAY_X] = mixf(shared->sway_before[0], shared->sway.x, along);
      cv->last[CV_OUT_SWAY_Y] = mixf(shared->sway_before[1], shared->sway.y, along);
    }
    for (int n = 0; n < CV_OUT_COUNT; n++)
      if (buffers[n]) buffers[n][start + (uint32_t)frame] = clampf(cv->last[n], -1, 1);
  }
}
