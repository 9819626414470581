// The blocks that shape a voice's tone, each for one sample: DC blocker, folder, saturator and
// filter.
#ifndef CORE_KERNEL_SHAPER_H
#define CORE_KERNEL_SHAPER_H

#include "core/kernel/simd.h"

// In this form a constant input leaves exactly nothing, however small the leak.
INLINE Lanes block_dc(Lanes *last_input, Lanes *last_output, Lanes input, Lanes keep) {
  *last_output = input - *last_input + keep * *last_output;
  *last_input = input;
  return *last_output;
}

// sin(2 pi turns) within 1e-6. Adding 1.5 * 2^23 rounds to a whole number.
INLINE Lanes sine(Lanes turns) {
  const Lanes wrapped = turns - (turns + 0x1.8p23f - 0x1.8p23f);
  const Lanes x = most(least(wrapped, 0.5f - wrapped), -0.5f - wrapped), x2 = x * x;
  return x * (6.283164f + x2 * (-41.33713f + x2 * (81.34033f + x2 * -70.98932f)));
}

INLINE Lanes fold(Lanes x, Lanes turns, Lanes bias, Lanes level) {
  return level * sine(turns * x + bias);
}

INLINE Lanes saturate(Lanes x, Lanes gain, Lanes bias, Lanes level) {
  const Lanes driven = gain * (x + bias);
  return level * driven / root(1 + driven * driven);
}

// A state-variable filter with trapezoidal integrators, which stays stable as its cutoff moves.
typedef struct {
  Lanes band, band_integrator, low, low_integrator;
} Svf;

typedef struct {
  Lanes gain, feedback, scale;
} SvfTuning;

INLINE SvfTuning svf_tuning(Lanes gain, Lanes loss) {
  const Lanes feedback = gain + loss;
  return (SvfTuning){gain, feedback, 1 / (1 + gain * feedback)};
}

// Returns the high-pass output.
INLINE Lanes svf_step(Svf *f, SvfTuning t, Lanes x) {
  const Lanes high = (x - t.feedback * f->band_integrator - f->low_integrator) * t.scale;
  f->band = t.gain * high + f->band_integrator;
  f->low = t.gain * f->band + f->low_integrator;
  f->band_integrator = t.gain * high + f->band;
  f->low_integrator = t.gain * f->band + f->low;
  return high;
}

#endif
