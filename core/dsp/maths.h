// Elementary functions made of +, -, *, / and square roots alone. Those round the same on every
// CPU and libm's do not, and chaos turns one different bit into a different take.
#ifndef CORE_DSP_MATHS_H
#define CORE_DSP_MATHS_H

#include <stdint.h>
#include <string.h>

#define PI 3.14159265358979323846
#define TAU (2 * PI)

typedef struct {
  double sin, cos;
} SinCos;

// Within 3e-16 for angles up to a million radians.
SinCos sin_cos(double radians);

static inline float minf(float a, float b) { return a < b ? a : b; }
static inline float maxf(float a, float b) { return a > b ? a : b; }
static inline float clampf(float x, float low, float high) { return minf(maxf(x, low), high); }
static inline float mixf(float from, float to, float share) { return from + (to - from) * share; }

// From 0 to 1 as x goes from 0 to 1, with no corner at either end.
static inline float smoothstep(float x) {
  x = clampf(x, 0, 1);
  return x * x * (3 - 2 * x);
}

// For |x| < 2^51. Adding 1.5 * 2^52 pushes the fraction out of the mantissa.
static inline double nearest_whole(double x) { return x + 0x1.8p52 - 0x1.8p52; }

// Exact for whole x, and otherwise as near as a float can be. Saturates at 2^-120 and 2^120.
static inline float exp2_of(float x) {
  const double clamped = clampf(x, -120, 120), whole = nearest_whole(clamped);
  const double y = (clamped - whole) * 0.69314718055994531, y2 = y * y;
  const double even = 1 + y2 * (1.0 / 2 + y2 * (1.0 / 24 + y2 * (1.0 / 720)));
  const double odd = y * (1 + y2 * (1.0 / 6 + y2 * (1.0 / 120 + y2 * (1.0 / 5040))));
  const uint64_t bits = (uint64_t)((int64_t)whole + 1023) << 52;
  double power;
  memcpy(&power, &bits, sizeof power);
  return (float)((even + odd) * power);
}

// For x > 0. Exact for powers of two.
static inline float log2_of(float x) {
  const double wide = x;
  uint64_t bits;
  memcpy(&bits, &wide, sizeof bits);
  // Split at the square root of 2, so that the series' argument stays below 0.18.
  const uint64_t exponent = (bits + 0x00095f619980c433U) >> 52;
  bits -= (exponent - 1023) << 52;
  double mantissa;
  memcpy(&mantissa, &bits, sizeof mantissa);
  const double z = (mantissa - 1) / (mantissa + 1), z2 = z * z;
  const double series = z * (1 + z2 * (1.0 / 3 + z2 * (1.0 / 5 + z2 * (1.0 / 7 + z2 * (1.0 / 9)))));
  return (float)((double)exponent - 1023 + 2.8853900817779268 * series);
}

static inline float decibels_to_gain(float decibels) { return exp2_of(decibels * 0.16609640f); }

#endif
