// The control voltage inputs. A NULL buffer reads as 0, and so does NaN.
#ifndef CORE_CONTROL_CV_IN_H
#define CORE_CONTROL_CV_IN_H

#include <stdint.h>

#include "core/params/params.h"

typedef const float *const CvBuffers[CV_IN_COUNT];

// All zero is a valid start.
typedef struct {
  bool trigger_high;
  float pitch_peak; // the largest factor since the last tick
} CvIn;

typedef struct {
  float pitch, pitch_peak; // factors on the pitch: now, and the largest since the last tick
  float damping, chaos;    // added to those controls
} CvLevels;

// The inputs as they are at `frame`, where a tick falls or a voice is launched.
CvLevels cv_in_sample(const CvIn *cv, CvBuffers buffers, uint32_t frame);

// Whether the trigger rises at `frame`.
bool cv_in_triggers(const CvIn *cv, CvBuffers buffers, uint32_t frame);

// Reads a span, up to the trigger's next rise after its first frame. Writes each frame's factor on
// the pitch, and returns how many frames that is.
int cv_in_read(CvIn *cv, CvBuffers buffers, uint32_t start, int frames, float *pitch);

#endif
