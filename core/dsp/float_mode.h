// The engine's own floating-point mode: round to nearest, no traps, and denormals flushed to zero.
// A decay then costs no more than a held note, and the take does not depend on the host's mode.
#ifndef CORE_DSP_FLOAT_MODE_H
#define CORE_DSP_FLOAT_MODE_H

#include <stdint.h>

#ifdef __SSE2__
typedef uint32_t FloatMode;
#define ENGINE_FLOAT_MODE 0x9FC0U // MXCSR: all exceptions masked, FTZ and DAZ
#define READ_FLOAT_MODE(mode) __asm__ volatile("stmxcsr %0" : "=m"(mode) : : "memory")
#define WRITE_FLOAT_MODE(mode) __asm__ volatile("ldmxcsr %0" : : "m"(mode) : "memory")
#else
typedef uint64_t FloatMode;
#define ENGINE_FLOAT_MODE (1U << 24) // FPCR: FZ
#define READ_FLOAT_MODE(mode) __asm__ volatile("mrs %0, fpcr" : "=r"(mode) : : "memory")
#define WRITE_FLOAT_MODE(mode) __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory")
#endif

// Returns the caller's mode, for float_mode_leave.
static inline FloatMode float_mode_enter(void) {
  FloatMode callers;
  const FloatMode own = ENGINE_FLOAT_MODE;
  READ_FLOAT_MODE(callers);
  WRITE_FLOAT_MODE(own);
  return callers;
}

static inline void float_mode_leave(FloatMode callers) { WRITE_FLOAT_MODE(callers); }

#endif
