// Raises a stereo signal to as many as 32 samples a frame. The first doubling is a half-band
// filter. After it the signal is so smooth that polynomials do. Audio thread.
#ifndef CORE_DSP_INTERPOLATOR_H
#define CORE_DSP_INTERPOLATOR_H

#include "core/dsp/oversampling.h"

enum {
  INTERPOLATOR_PAIRS = 12, // of taps
  INTERPOLATOR_MARGIN = 3, // frames on each side of a span that the later doublings read
  INTERPOLATOR_DELAY_FRAMES = INTERPOLATOR_PAIRS + INTERPOLATOR_MARGIN,
  INTERPOLATOR_PAST = 2 * INTERPOLATOR_DELAY_FRAMES,
  INTERPOLATOR_ROOM = 2 * SPAN_STEPS + 16 // samples
};

// All zero is silent.
typedef struct {
  Stereo frame[INTERPOLATOR_PAST + SPAN_FRAMES + 4];
  int frames; // of the span, which follows the past
} Interpolator;

// Each begins the next span.
void interpolator_add(Interpolator *in, const Stereo *samples, int frames);
void interpolator_add_silence(Interpolator *in, int frames);

// The span, INTERPOLATOR_DELAY_FRAMES late, at 2^doublings samples a frame and with one sample
// more. `doublings` is 1 to OVERSAMPLINGS. The result lies in `scratch`.
const Stereo *interpolator_read(const Interpolator *in, int doublings,
                                Stereo scratch[2][INTERPOLATOR_ROOM]);

#endif
