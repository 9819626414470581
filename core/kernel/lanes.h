// Lanes: LANES floats, in one or two of the CPU's vectors. Only operations that round the same on
// every CPU are offered.
#ifndef CORE_KERNEL_LANES_H
#define CORE_KERNEL_LANES_H

#include "core/kernel/kernel.h"

#define INLINE static inline __attribute__((always_inline))

#if defined(__AVX2__) && LANES >= 8
#include <immintrin.h>
#define NATIVE_LANES 8
#define native_sqrt _mm256_sqrt_ps
#define native_min _mm256_min_ps
#define native_max _mm256_max_ps
#elif defined(__SSE2__)
#include <emmintrin.h>
#define NATIVE_LANES 4
#define native_sqrt _mm_sqrt_ps
#define native_min _mm_min_ps
#define native_max _mm_max_ps
#elif defined(__aarch64__)
#include <arm_neon.h>
#define NATIVE_LANES 4
#define native_sqrt vsqrtq_f32
#define native_min vminq_f32
#define native_max vmaxq_f32
#else
#error "Swipple needs SSE2 or 64-bit NEON"
#endif

typedef float Native __attribute__((vector_size(4 * NATIVE_LANES), may_alias));
typedef float Lanes __attribute__((vector_size(4 * LANES), may_alias));

#if LANES == NATIVE_LANES
INLINE Lanes root(Lanes x) { return native_sqrt(x); }
INLINE Lanes least(Lanes a, Lanes b) { return native_min(a, b); }
INLINE Lanes most(Lanes a, Lanes b) { return native_max(a, b); }
#else
#if LANES == 8
#define LOWER 0, 1, 2, 3
#define UPPER 4, 5, 6, 7
#else
#define LOWER 0, 1, 2, 3, 4, 5, 6, 7
#define UPPER 8, 9, 10, 11, 12, 13, 14, 15
#endif
typedef union {
  Lanes whole;
  Native half[2];
} Halves;
INLINE Native lower(Lanes x) { return (Halves){x}.half[0]; }
INLINE Native upper(Lanes x) { return (Halves){x}.half[1]; }
INLINE Lanes join(Native low, Native high) { return (Halves){.half = {low, high}}.whole; }
INLINE Lanes root(Lanes x) { return join(native_sqrt(lower(x)), native_sqrt(upper(x))); }
INLINE Lanes least(Lanes a, Lanes b) {
  return join(native_min(lower(a), lower(b)), native_min(upper(a), upper(b)));
}
INLINE Lanes most(Lanes a, Lanes b) {
  return join(native_max(lower(a), lower(b)), native_max(upper(a), upper(b)));
}
#endif

INLINE Lanes all(float x) { return x - (Lanes){0}; }
INLINE Lanes magnitude(Lanes x) { return most(x, -x); }

// A pack's rows, from the first lane of this build's share.
typedef struct {
  float *state;
  const float *value;
  unsigned features;
} Rows;

#define STATE(row) (*(Lanes *)(rows.state + (long)(row)*PACK_LANES))
#define VALUE(row) (*(const Lanes *)(rows.value + (long)(row)*PACK_LANES))

// Adds to a state row. In slow motion a step is near the rounding of the sum, so the part that is
// lost is carried into the next step (Kahan).
INLINE void accumulate(Rows rows, StateRow row, Lanes change) {
  const Lanes before = STATE(row);
  if (rows.features & FEATURE_CARRY) {
    change += STATE(CARRY + row);
    STATE(CARRY + row) = (change - ((before + change) - before)) * STATE(KEEP_CARRY);
  }
  STATE(row) = before + change;
}

#endif
