#include "core/control/cv_in.h"

#include <math.h>

#include "core/dsp/maths.h"
#include "core/dsp/oversampling.h"

#define TRIGGER_LEVEL 0.5f

static float read(CvBuffers buffers, CvInput input, uint32_t frame) {
  if (!buffers[input] || isnan(buffers[input][frame])) return 0;
  return clampf(buffers[input][frame], cv_input_table[input].min, cv_input_table[input].max);
}

static float pitch_factor(CvBuffers buffers, uint32_t frame) {
  const float octaves = read(buffers, CV_IN_PITCH, frame);
  return octaves == 0 ? 1 : exp2_of(octaves);
}

CvLevels cv_in_sample(const CvIn *cv, CvBuffers buffers, uint32_t frame) {
  const float pitch = pitch_factor(buffers, frame);
  return (CvLevels){pitch, maxf(cv->pitch_peak, pitch), read(buffers, CV_IN_DAMPING, frame),
                    read(buffers, CV_IN_CHAOS, frame)};
}

bool cv_in_triggers(const CvIn *cv, CvBuffers buffers, uint32_t frame) {
  return !cv->trigger_high && read(buffers, CV_IN_TRIGGER, frame) >= TRIGGER_LEVEL;
}

int cv_in_read(CvIn *cv, CvBuffers buffers, uint32_t start, int frames, float *pitch) {
  if (!buffers[CV_IN_TRIGGER]) cv->trigger_high = false;
  for (int n = 0; buffers[CV_IN_TRIGGER] && n < frames; n++) {
    const bool high = buffers[CV_IN_TRIGGER][start + (uint32_t)n] >= TRIGGER_LEVEL;
    if (n > 0 && high && !cv->trigger_high)
      frames = n;
    else
      cv->trigger_high = high;
  }
  if (!buffers[CV_IN_PITCH]) {
    for (int n = 0; n < SPAN_FRAMES; n++) pitch[n] = 1;
    cv->pitch_peak = maxf(cv->pitch_peak, 1);
    return frames;
  }
  for (int n = 0; n < frames; n++) {
    pitch[n] = pitch_factor(buffers, start + (uint32_t)n);
    cv->pitch_peak = maxf(cv->pitch_peak, pitch[n]);
  }
  return frames;
}
