// Delay lines of one length that advance together, with cubic interpolation. In each frame, read
// first, then write every line, then advance. Only init and free allocate.
#ifndef CORE_DSP_DELAY_LINE_H
#define CORE_DSP_DELAY_LINE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "core/dsp/oversampling.h"

typedef int32_t IntQuad __attribute__((vector_size(16)));

// A read takes four frames in a row, so each line's first frames are repeated after its last.
enum { DELAY_LINE_WINDOW = 4 };

typedef struct {
  float *samples;
  int count, length, stride;
  int position; // of the next write
  int filled;   // frames written since the last clear, up to `length`
} DelayLines;

// For delays of 2 to `longest` frames. Returns false if memory is short; free it either way.
bool delay_lines_init(DelayLines *lines, int count, int longest);
void delay_lines_free(DelayLines *lines);

// Everything written so far now reads as 0. The time that this takes does not depend on the length.
void delay_lines_clear(DelayLines *lines);

static inline void delay_lines_write(const DelayLines *lines, int line, float sample) {
  lines->samples[line * lines->stride + lines->position] = sample;
}

// To the four lines from `first` on.
static inline void delay_lines_write_quad(const DelayLines *lines, int first, Quad samples) {
#pragma GCC unroll 4
  for (int n = 0; n < 4; n++) delay_lines_write(lines, first + n, samples[n]);
}

static inline void delay_lines_advance(DelayLines *lines) {
  if (lines->position < DELAY_LINE_WINDOW)
    for (int line = 0; line < lines->count; line++) {
      float *written = &lines->samples[line * lines->stride + lines->position];
      written[lines->length] = *written;
    }
  if (++lines->position == lines->length) lines->position = 0;
  lines->filled += lines->filled < lines->length;
}

static inline float delay_lines_read_whole(const DelayLines *lines, int line, int frames) {
  const int index = lines->position - frames + (frames > lines->position ? lines->length : 0);
  return frames <= lines->filled ? lines->samples[line * lines->stride + index] : 0;
}

static inline Quad delay_lines_window(const DelayLines *lines, int offset) {
  Quad window;
  memcpy(&window, lines->samples + offset, sizeof window);
  return window;
}

// The Catmull-Rom spline, `share` of the way from b to c. Its gain is at most 1 at any frequency.
#define CUBIC_BETWEEN(a, b, c, d, share)                                                           \
  ((b) +                                                                                           \
   0.5f * (share) *                                                                                \
       ((c) - (a) +                                                                                \
        (share) * (2 * (a)-5 * (b) + 4 * (c) - (d) + (share) * (3 * ((b) - (c)) + (d) - (a)))))

// The delay is a double, since a float has too few bits for the fraction of a long one.
static inline float delay_lines_read(const DelayLines *lines, int line, double frames) {
  const int whole = (int)frames;
  if (whole - 1 > lines->filled) return 0;
  int oldest = lines->position - whole - 2;
  if (oldest < 0) oldest += lines->length;
  const Quad x = delay_lines_window(lines, line * lines->stride + oldest);
  const float share = (float)(frames - whole);
  return CUBIC_BETWEEN(x[3], x[2], x[1], x[0], share);
}

// From the four lines from `first` on, each with its own delay.
static inline Quad delay_lines_read_quad(const DelayLines *lines, int first, Quad frames) {
  const IntQuad whole = __builtin_convertvector(frames, IntQuad);
  const Quad share = frames - __builtin_convertvector(whole, Quad);
  IntQuad oldest = lines->position - 2 - whole;
  oldest += (oldest < 0) & lines->length;
  Quad w[4];
#pragma GCC unroll 4
  for (int n = 0; n < 4; n++)
    w[n] = delay_lines_window(lines, (first + n) * lines->stride + oldest[n]);
  // A transposition, from one line's four frames in a vector to one frame of the four lines.
  const Quad early01 = __builtin_shufflevector(w[0], w[1], 0, 4, 1, 5),
             early23 = __builtin_shufflevector(w[2], w[3], 0, 4, 1, 5),
             late01 = __builtin_shufflevector(w[0], w[1], 2, 6, 3, 7),
             late23 = __builtin_shufflevector(w[2], w[3], 2, 6, 3, 7);
  const Quad d = __builtin_shufflevector(early01, early23, 0, 1, 4, 5),
             c = __builtin_shufflevector(early01, early23, 2, 3, 6, 7),
             b = __builtin_shufflevector(late01, late23, 0, 1, 4, 5),
             a = __builtin_shufflevector(late01, late23, 2, 3, 6, 7);
  const Quad samples = CUBIC_BETWEEN(a, b, c, d, share);
  return (Quad)((IntQuad)samples & (whole <= lines->filled + 1));
}

#endif
