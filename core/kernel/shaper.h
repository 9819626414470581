// From a pendulum's motion to its voice's sound: pickups, DC blocker, folder, saturator and filter.
// All run once a step, so they are oversampled with the pendulum.
#ifndef CORE_KERNEL_SHAPER_H
#define CORE_KERNEL_SHAPER_H

#include "core/kernel/motion.h"

// 54 dB above a levelled voice. It keeps a moment's wild acceleration from ringing on in the
// filters.
#define LARGEST_READING 256.0f

typedef struct {
  Lanes x, y;
} Point;

// One arm's part of the blend of position, velocity and acceleration, from its place at rest.
INLINE Point arm_reading(Rows rows, Lanes sin, Lanes cos, Lanes omega, Lanes acceleration) {
  const Lanes outward = VALUE(PICK_POSITION) - VALUE(PICK_ACCELERATION) * (omega * omega);
  const Lanes onward = VALUE(PICK_VELOCITY) * omega + VALUE(PICK_ACCELERATION) * acceleration;
  return (Point){outward * sin + onward * cos, VALUE(PICK_POSITION) - outward * cos + onward * sin};
}

INLINE Point bob_reading(Rows rows, Motion m, Motion slope) {
  const Point arm1 = arm_reading(rows, m.sin1, m.cos1, m.omega1, slope.omega1);
  const Point arm2 = arm_reading(rows, m.sin2, m.cos2, m.omega2, slope.omega2);
  const Lanes x = VALUE(PICK_ARM1) * arm1.x + VALUE(PICK_ARM2) * arm2.x;
  const Lanes y = VALUE(PICK_ARM1) * arm1.y + VALUE(PICK_ARM2) * arm2.y;
  return (Point){governed(x, all(LARGEST_READING)), governed(y, all(LARGEST_READING))};
}

// In this form a constant input leaves exactly nothing, however small the leak.
INLINE Lanes block_dc(Rows rows, int row, Lanes input, Lanes keep) {
  const Lanes output = input - STATE(row) + keep * STATE(row + 1);
  STATE(row) = input;
  STATE(row + 1) = output;
  return output;
}

// sin(2 pi turns) within 1e-6. Adding 1.5 * 2^23 rounds to a whole number.
INLINE Lanes sine(Lanes turns) {
  const Lanes wrapped = turns - (turns + 0x1.8p23f - 0x1.8p23f);
  const Lanes x = most(least(wrapped, 0.5f - wrapped), -0.5f - wrapped), x2 = x * x;
  return x * (6.283164f + x2 * (-41.33713f + x2 * (81.34033f + x2 * -70.98932f)));
}

INLINE Lanes fold(Rows rows, int row, Lanes x, Lanes keep) {
  const Lanes folded = VALUE(FOLD_LEVEL) * sine(VALUE(FOLD_TURNS) * x + VALUE(FOLD_BIAS));
  return x + VALUE(FOLD_MIX) * block_dc(rows, row, folded - x, keep);
}

INLINE Lanes saturate(Rows rows, int row, Lanes x, Lanes keep) {
  const Lanes driven = VALUE(CLIP_GAIN) * (x + VALUE(CLIP_BIAS));
  const Lanes clipped = VALUE(CLIP_LEVEL) * driven / root(1 + driven * driven);
  return x + VALUE(CLIP_MIX) * block_dc(rows, row, clipped - x, keep);
}

// A state-variable filter with trapezoidal integrators, which stays stable as its cutoff moves.
INLINE Lanes filter(Rows rows, int row, Lanes x) {
  const Lanes g = VALUE(SVF_GAIN), feedback = g + VALUE(SVF_LOSS);
  const Lanes high = (x - feedback * STATE(row + 1) - STATE(row + 3)) * (1 / (1 + g * feedback));
  const Lanes band = g * high + STATE(row + 1), low = g * band + STATE(row + 3);
  STATE(row) = band;
  STATE(row + 1) = g * high + band;
  STATE(row + 2) = low;
  STATE(row + 3) = g * band + low;
  return VALUE(MIX_DRY) * x + VALUE(MIX_LOW) * low + VALUE(MIX_BAND) * band +
         VALUE(MIX_HIGH) * high;
}

INLINE Lanes channel_sound(Rows rows, int channel, Point bob, Lanes keep) {
  Lanes x = VALUE(PICK_LEFT_X + 2 * channel) * bob.x + VALUE(PICK_LEFT_Y + 2 * channel) * bob.y;
  x = block_dc(rows, BLOCKER + 2 * channel, x, keep);
  if (rows.features & FEATURE_FOLD) x = fold(rows, FOLD_BLOCKER + 2 * channel, x, keep);
  if (rows.features & FEATURE_CLIP) x = saturate(rows, CLIP_BLOCKER + 2 * channel, x, keep);
  if (rows.features & FEATURE_FILTER) x = filter(rows, SVF + 4 * channel, x);
  return VALUE(GAIN_LEFT + channel) * x;
}

#endif
