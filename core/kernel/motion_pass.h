// The kernel's first pass: steps the pendulums, and reads their pickups. Each build of the kernel
// defines LANES, and includes this file and tone_pass.h.
#ifndef CORE_KERNEL_MOTION_PASS_H
#define CORE_KERNEL_MOTION_PASS_H

#include "core/kernel/pickups.h"

#define MOTION_ROWS ((UINT64_C(1) << SHAPER_LEAK) - 1)
#define FASTEST_SPIN 1024.0f // far beyond any true motion

// One vector's step, between its stages.
typedef struct {
  StepSize size;
  StepForcing forcing;
  Motion trial, k1, inner; // inner is k2, and then k2 + k3
  Point bob;
} Work;

INLINE void trace(const KernelJob *job, int first, int vectors, int step) {
  for (const Trace *t = job->trace; t < job->trace + TRACE_COUNT; t++)
    if (t->lane >= first && t->lane < first + vectors * LANES)
      for (int row = 0; row < MOTION_COUNT; row++)
        t->motion[step][row] = job->pack->state[row][t->lane];
}

INLINE void ramp(Pack *pack, int first, int vectors) {
  for (uint64_t rows = pack->moving & MOTION_ROWS; rows; rows &= rows - 1) {
    const int row = __builtin_ctzll(rows);
    Lanes *value = (Lanes *)&pack->value[row][first];
    const Lanes *slope = (const Lanes *)&pack->slope[row][first];
    value[0] += slope[0];
    if (vectors == 2) value[1] += slope[1];
  }
}

INLINE StepSize step_size(Rows rows, const KernelJob *job, int frame) {
  const Lanes speed = least(VALUE(SPEED) * job->pitch[frame], all(job->top_speed));
  // The pitch can leap ahead of the step count, until the next tick.
  const Lanes h = least(speed / (float)(1 << job->oversampling), all(LONGEST_STEP));
  return (StepSize){h, 0.5f * h, h * (1.0f / 6), 1 / most(h, all(1 / FASTEST_SPIN)),
                    least(h * 1e9f, all(0.5f))};
}

// Each stage waits on the one before, so both vectors take a stage before either takes the next.
// That gives the CPU something else to do while it waits, and so does the pickups' work between
// stages.
#define EACH_VECTOR(...)                                                                           \
  _Pragma("GCC unroll 2") for (int n = 0; n < vectors; n++) {                                      \
    const int lane = first + n * LANES;                                                            \
    const Rows rows = rows_of(job->pack, lane, features);                                          \
    Work *w = &work[n];                                                                            \
    __VA_ARGS__                                                                                    \
  }

// NOLINTNEXTLINE(readability-function-cognitive-complexity): the loops are those of the macro
INLINE void take_step(const KernelJob *job, int first, int vectors, unsigned features, Work *work,
                      int step) {
  EACH_VECTOR(w->forcing = advance_forcing(rows, &w->size);)
  EACH_VECTOR({
    const Motion now = motion_of(rows);
    w->k1 = slope(rows, now, w->forcing.start, w->size.limit);
    w->trial = trial(now, w->k1, w->size.half, w->size.limit);
  })
  EACH_VECTOR(w->bob = bob_reading(rows, motion_of(rows), w->k1);)
  EACH_VECTOR({
    w->inner = slope(rows, w->trial, w->forcing.middle, w->size.limit);
    w->trial = trial(motion_of(rows), w->inner, w->size.half, w->size.limit);
  })
  EACH_VECTOR({
    const Motion k3 = slope(rows, w->trial, w->forcing.middle, w->size.limit);
    w->trial = trial(motion_of(rows), k3, w->size.h, w->size.limit);
    w->inner = add(w->inner, k3);
  })
  EACH_VECTOR({
    const Lanes keep = 1 - VALUE(BLOCKER_LEAK) * (1 / (float)(1 << job->oversampling));
    *(Lanes *)sound_at(job->sound, lane, step, 0) = pick_up(rows, 0, w->bob, keep);
    *(Lanes *)sound_at(job->sound, lane, step, 1) = pick_up(rows, 1, w->bob, keep);
  })
  EACH_VECTOR({
    const Motion early = add(w->k1, add(w->inner, w->inner));
    finish_step(rows, add(early, slope(rows, w->trial, w->forcing.end, w->size.limit)), &w->size);
  })
}

INLINE void run(const KernelJob *job, int first, int vectors, unsigned features) {
  Work work[2];
  const bool traced = job->trace[0].lane >= 0 || job->trace[1].lane >= 0;
  for (int frame = 0; frame < job->frames; frame++) {
    if (frame == 0 || job->pack->moving & 1U << SPEED || job->pitch[frame] != job->pitch[frame - 1])
      EACH_VECTOR({
        w->size = step_size(rows, job, frame);
        govern_state(rows, w->size.limit); // a longer step has a lower limit
      })
    for (int step = frame << job->oversampling; step < (frame + 1) << job->oversampling; step++) {
      if (traced) trace(job, first, vectors, step);
      take_step(job, first, vectors, features, work, step);
    }
    ramp(job->pack, first, vectors);
  }
}

// The usual patches get a step without branches, which the compiler can schedule as a whole.
INLINE void run_features(const KernelJob *job, int first, int vectors) {
  switch (job->features & ~(unsigned)(FEATURE_FOLD | FEATURE_CLIP | FEATURE_FILTER)) {
  case 0: run(job, first, vectors, 0); break;
  case FEATURE_DRAG: run(job, first, vectors, FEATURE_DRAG); break;
  case FEATURE_SYNC: run(job, first, vectors, FEATURE_SYNC); break;
  default: run(job, first, vectors, job->features);
  }
}

static void motion_pass(const KernelJob *job) {
  for (int first = 0; first < job->lanes; first += 2 * LANES)
    if (job->lanes - first > LANES)
      run_features(job, first, 2);
    else
      run_features(job, first, 1);
}

#endif
