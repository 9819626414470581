// The control voltage outputs.
#ifndef CORE_OUTPUT_CV_OUT_H
#define CORE_OUTPUT_CV_OUT_H

#include "core/voice/voice.h"

// All zero is a valid start.
typedef struct {
  float last[CV_OUT_COUNT]; // held while no voice sounds
  const Voice *voice;       // the one last followed
  float sin2;               // of its arm 2, whose change of sign at the top is a flip
  int pulse_left;           // frames
} CvOut;

// Writes one span, which begins `into_tick` frames after a tick, to the buffers that are not NULL.
// `voice` may be NULL; otherwise the pool has traced it.
void cv_out_render(CvOut *cv, const Context *context, const LanePool *pool, const Voice *voice,
                   int into_tick, float *const buffers[CV_OUT_COUNT], uint32_t start, int frames);

#endif
