// The control voltage outputs.
#ifndef CORE_OUTPUT_CV_OUT_H
#define CORE_OUTPUT_CV_OUT_H

#include "core/voice/voice.h"

// All zero is a valid start.
typedef struct {
  float last[CV_OUT_COUNT]; // held while no voice sounds
  const Voice *voice;       // whose arm 2 was last seen,
  float sin2;               // on this side
  int pulse_left;           // frames
} CvOut;

// Writes one span, which begins `into_tick` frames after a tick, to the buffers that are not NULL.
// `voice` may be NULL; otherwise the rack's first trace holds its motion.
void cv_out_render(CvOut *cv, const Stage *stage, const Voice *voice, int into_tick,
                   float *const buffers[CV_OUT_COUNT], uint32_t start, int frames);

// The bobs of a voice whose arms are as in `motion`.
Bobs voice_bobs(const Voice *voice, const float motion[MOTION_COUNT]);

#endif
