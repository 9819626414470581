// Random values with no state: the same three numbers always give the same value.
#ifndef CORE_DSP_RANDOM_H
#define CORE_DSP_RANDOM_H

#include <stdint.h>

typedef enum {
  DRAW_ANGLE1,
  DRAW_ANGLE2,
  DRAW_CHAOS,
  DRAW_DAMPING,
  DRAW_PITCH,
  DRAW_SOURCE,
  NOTE_DRAWS,
  DRAW_SWAY = NOTE_DRAWS,
  DRAW_LFO
} Draw;

// From -1 to 1, by SplitMix64's mixing function.
static inline float random_value(uint32_t seed, Draw draw, uint32_t count) {
  uint64_t z = (((uint64_t)seed << 40 | (uint64_t)draw << 32 | count) + 1) * 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return (float)(z >> 40) * 0x1p-23f - 1;
}

#endif
