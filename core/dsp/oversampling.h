// Sound is made in short spans, at 2^n samples a frame. That n is called its oversampling.
#ifndef CORE_DSP_OVERSAMPLING_H
#define CORE_DSP_OVERSAMPLING_H

enum {
  SPAN_FRAMES = 32,  // the most frames in a span
  OVERSAMPLINGS = 5, // n runs from 0 to 4
  SPAN_STEPS = SPAN_FRAMES << (OVERSAMPLINGS - 1),
  // The shapers may run faster than the pendulum. Filling in between its steps looks this far
  // ahead, and every voice waits as long, so that all stay in line.
  UPSAMPLER_DELAY_FRAMES = 6
};

typedef float Stereo[2];
typedef float Quad __attribute__((vector_size(16)));

#endif
