// The equations of core/pendulum.c in their Lagrangian form, and RK4, on (sin, cos) pairs.
#ifndef CORE_KERNEL_MOTION_H
#define CORE_KERNEL_MOTION_H

#include "core/kernel/drives.h"

typedef struct {
  Lanes sin1, cos1, sin2, cos2, omega1, omega2;
} Motion;

typedef struct {
  Lanes first, second;
} PerArm;

// Minus Q1 and Q2.
INLINE PerArm losses(Rows rows, Lanes w1, Lanes w2, Lanes c) {
  const Lanes cw1 = c * w1, cw2 = c * w2;
  PerArm q = {VALUE(LOSS11) * w1 + VALUE(LOSS12) * cw2, VALUE(LOSS22) * w2 + VALUE(LOSS12) * cw1};
  if (!(rows.features & FEATURE_DRAG)) return q;

  // l1 u1, l1 u2 c, l2 u2 and l2 u1 c, of which each part's speed and torques are made.
  const Lanes own1 = VALUE(LENGTH11) * w1, other1 = VALUE(LENGTH12) * cw2;
  const Lanes own2 = VALUE(LENGTH22) * w2, other2 = VALUE(LENGTH12) * cw1;
  q.first += VALUE(DRAG_ARM1) * magnitude(w1) * w1;
  if (rows.features & FEATURE_ROD_DRAG) {
    const Lanes rod1 = own1 + 0.5f * other1, rod2 = 0.25f * own2 + 0.5f * other2;
    const Lanes k = VALUE(DRAG_ROD2) * root(magnitude(w1 * rod1 + w2 * rod2));
    q.first += k * rod1;
    q.second += k * rod2;
  }
  const Lanes bob1 = own1 + other1, bob2 = own2 + other2;
  const Lanes speed = root(magnitude(w1 * bob1 + w2 * bob2));
  q.first += VALUE(DRAG_BOB2) * bob1 * speed;
  q.second += VALUE(DRAG_BOB2) * bob2 * speed;
  return q;
}

INLINE Motion slope(Rows rows, Motion m, Drives drives) {
  const Lanes w1 = m.omega1, w2 = m.omega2;
  const Lanes c = m.cos1 * m.cos2 + m.sin1 * m.sin2, s = m.sin1 * m.cos2 - m.cos1 * m.sin2;
  const Lanes cc = VALUE(MASS_C) * c, cs = VALUE(MASS_C) * s;
  const Lanes d = VALUE(MASS_DETERMINANT) + cs * cs, per_d = 1 / d;
  const PerArm q = losses(rows, w1, w2, c);
  const Lanes motor = VALUE(GRIP_SPEED) * (drives.aim_speed - w1) +
                      VALUE(GRIP_ANGLE) * (drives.aim_sin * m.cos1 - drives.aim_cos * m.sin1);
  const Lanes f1 = d * motor - (cs * (w2 * w2) + VALUE(WEIGHT1) * m.sin1) - q.first;
  const Lanes f2 = cs * (w1 * w1) - VALUE(WEIGHT2) * m.sin2 - q.second;
  PerArm acceleration = {(VALUE(MASS_B) * f1 - cc * f2) * per_d,
                         (VALUE(MASS_A) * f2 - cc * f1) * per_d};

  PerArm turning = {w1, w2};
  if (rows.features & (FEATURE_PUMP | FEATURE_SYNC)) {
    acceleration.first += drives.feed * w1 + drives.push;
    acceleration.second += drives.feed * w2 + drives.push;
  }
  if (rows.features & FEATURE_SYNC) {
    turning.first += drives.pull * (VALUE(POSE_SIN1) * m.cos1 - VALUE(POSE_COS1) * m.sin1);
    turning.second += drives.pull * (VALUE(POSE_SIN2) * m.cos2 - VALUE(POSE_COS2) * m.sin2);
  }
  // The cosines' slopes are kept negated, which saves an operation each.
  return (Motion){turning.first * m.cos1,  turning.first * m.sin1, turning.second * m.cos2,
                  turning.second * m.sin2, acceleration.first,     acceleration.second};
}

// No arm may turn by more than a radian in a step. Enough steps keep it far from that; where even
// the most do not, this bound is what keeps every number finite.
INLINE Lanes governed(Lanes omega, Lanes limit) { return most(least(omega, limit), -limit); }

INLINE Motion trial(Motion m, Motion k, Lanes h, Lanes limit) {
  return (Motion){m.sin1 + h * k.sin1,
                  m.cos1 - h * k.cos1,
                  m.sin2 + h * k.sin2,
                  m.cos2 - h * k.cos2,
                  governed(m.omega1 + h * k.omega1, limit),
                  governed(m.omega2 + h * k.omega2, limit)};
}

INLINE Motion add(Motion a, Motion b) {
  return (Motion){a.sin1 + b.sin1, a.cos1 + b.cos1,     a.sin2 + b.sin2,
                  a.cos2 + b.cos2, a.omega1 + b.omega1, a.omega2 + b.omega2};
}

// Finishes the RK4 step from `m`, whose slope is `k1`, and stores the result.
INLINE void finish_step(Rows rows, Motion m, Motion k1, const StepDrives *drives, Lanes h,
                        Lanes limit, Lanes mend_rate) {
  const Lanes half = 0.5f * h, sixth = h * (1.0f / 6);
  const Motion k2 = slope(rows, trial(m, k1, half, limit), drives->middle);
  const Motion k3 = slope(rows, trial(m, k2, half, limit), drives->middle);
  const Motion inner = add(k2, k3), early = add(k1, add(inner, inner));
  const Motion k = add(early, slope(rows, trial(m, k3, h, limit), drives->end));

  const Lanes mend1 = mending(m.sin1, m.cos1, mend_rate),
              mend2 = mending(m.sin2, m.cos2, mend_rate);
  accumulate(rows, SIN1, mend1 * m.sin1 + sixth * k.sin1);
  accumulate(rows, COS1, mend1 * m.cos1 - sixth * k.cos1);
  accumulate(rows, SIN2, mend2 * m.sin2 + sixth * k.sin2);
  accumulate(rows, COS2, mend2 * m.cos2 - sixth * k.cos2);
  accumulate(rows, OMEGA1, sixth * k.omega1);
  accumulate(rows, OMEGA2, sixth * k.omega2);
  STATE(OMEGA1) = governed(STATE(OMEGA1), limit);
  STATE(OMEGA2) = governed(STATE(OMEGA2), limit);
}

#endif
