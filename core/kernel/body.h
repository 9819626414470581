// The one body of every kernel. Define KERNEL_NAME and LANES, and include this file.
#include <string.h>

#include "core/kernel/tone.h"
#include "core/kernel/widths.h"

INLINE void deliver(const KernelJob *job, int first, int step, int channel, Lanes sound) {
  const union {
    Lanes whole;
    Quad quad[LANES / 4];
  } parts = {sound};
  Quad sum = job->mix[step][channel];
#pragma GCC unroll 4
  for (int i = 0; i < LANES / 4; i++) sum += parts.quad[i];
  job->mix[step][channel] = sum;
  if (job->solo) *(Lanes *)&job->solo[step][channel][first] = sound;
}

INLINE void trace(const KernelJob *job, int first, int step) {
  for (const Trace *t = job->trace; t < job->trace + TRACE_COUNT; t++)
    if (t->lane >= first && t->lane < first + LANES)
      for (int row = 0; row < MOTION_COUNT; row++)
        t->motion[step][row] = job->pack->state[row][t->lane];
}

INLINE void ramp(Pack *pack, int first) {
  for (uint64_t rows = pack->moving; rows; rows &= rows - 1) {
    const int row = __builtin_ctzll(rows);
    *(Lanes *)&pack->value[row][first] += *(const Lanes *)&pack->slope[row][first];
  }
}

INLINE void run(const KernelJob *job, int first, unsigned features) {
  const Rows rows = {&job->pack->state[0][first], &job->pack->value[0][first], features};
  const int steps = 1 << job->tier;
  const float per_step = 1 / (float)steps;
  const int traced = job->trace[0].lane >= 0 || job->trace[1].lane >= 0;
  for (int frame = 0, step = 0; frame < job->frames; frame++) {
    const Lanes h = least(VALUE(SPEED) * job->pitch[frame], all(job->top_speed)) * per_step;
    const Lanes limit = 1 / (h + 1e-9f), keep = 1 - VALUE(BLOCKER_LEAK) * per_step;
    const Lanes mend_rate = least(h * 1e9f, all(0.5f)); // 0 when frozen, so that no bit moves
    for (const int end = step + steps; step < end; step++) {
      if (traced) trace(job, first, step);
      const StepDrives drives = advance_drives(rows, h, mend_rate);
      const Motion now = {STATE(SIN1), STATE(COS1),   STATE(SIN2),
                          STATE(COS2), STATE(OMEGA1), STATE(OMEGA2)};
      const Motion k1 = slope(rows, now, drives.start);
      finish_step(rows, now, k1, &drives, h, limit, mend_rate);
      const Point bob = bob_reading(rows, now, k1);
      deliver(job, first, step, 0, channel_sound(rows, 0, bob, keep));
      deliver(job, first, step, 1, channel_sound(rows, 1, bob, keep));
    }
    ramp(job->pack, first);
  }
}

void KERNEL_NAME(const KernelJob *job, int first) {
  // The usual patches get a step without branches, which the compiler can schedule as a whole.
  const unsigned tone = job->features & (FEATURE_FOLD | FEATURE_FILTER);
  switch (job->features & ~tone) {
  case 0: run(job, first, tone); break;
  case FEATURE_DRAG: run(job, first, tone | FEATURE_DRAG); break;
  default: run(job, first, job->features);
  }
}
