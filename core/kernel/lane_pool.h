// Every sounding pendulum, packed into vector lanes by its step count, so that low notes do not
// pay for high ones. Audio thread.
#ifndef CORE_KERNEL_LANE_POOL_H
#define CORE_KERNEL_LANE_POOL_H

#include "core/dsp/decimator.h"
#include "core/kernel/kernel.h"

enum { POOL_LANES = 64, GROUP_PACKS = POOL_LANES / PACK_LANES };

// A pendulum's place. The pool keeps its address, and updates it as lanes move.
typedef struct {
  int oversampling, index;
  unsigned features;
  // A change of oversampling is a crossfade between two buses. The lane steps at the higher of the
  // two.
  int lower_oversampling;
  int crossfade_left; // frames
  bool descending;
} Lane;

typedef struct {
  Pack pack;
  PackRow target[COEFFICIENT_ROWS];
} RampedPack;

typedef struct {
  RampedPack packs[GROUP_PACKS];
  Lane *lane[POOL_LANES];
  int count;
} LaneGroup;

typedef struct {
  LaneGroup group[OVERSAMPLINGS];
  PackSound sound;
  Quad mix[SPAN_STEPS][2];
  float traced[TRACE_COUNT][SPAN_STEPS][MOTION_COUNT];
  Decimator decimator;
  const Kernel *kernel;
  float rate, top_speed;
} LanePool;

// NULL if memory is short. These two are not for the audio thread.
LanePool *pool_create(const Kernel *kernel, float rate, float top_speed);
void pool_destroy(LanePool *pool);

// Forgets every lane, and all sound on its way out.
void pool_clear(LanePool *pool);

// A new lane has no state and these coefficients.
void pool_add(LanePool *pool, Lane *lane, int oversampling, const float value[COEFFICIENT_ROWS]);
void pool_clone(LanePool *pool, Lane *lane, const Lane *original); // but silent
void pool_remove(LanePool *pool, const Lane *lane);

static inline bool pool_is_empty(const LanePool *pool) {
  int count = 0;
  for (int oversampling = 0; oversampling < OVERSAMPLINGS; oversampling++)
    count += pool->group[oversampling].count;
  return count == 0;
}

static inline float *pool_state(LanePool *pool, const Lane *lane, int row) {
  const unsigned index = (unsigned)lane->index;
  return &pool->group[lane->oversampling].packs[index / PACK_LANES].pack.state[row]
                                                                              [index % PACK_LANES];
}

float pool_value(LanePool *pool, const Lane *lane, CoefficientRow row);

// Starts the lane's coefficients, or only its two gains, on a ramp that ends in `frames`.
void pool_ramp(LanePool *pool, Lane *lane, const float target[COEFFICIENT_ROWS], int frames);
void pool_ramp_gains(LanePool *pool, const Lane *lane, float left, float right, int frames);

// Ends every ramp: exactly at its target if it has run its length, otherwise where it is.
void pool_end_ramps(LanePool *pool, bool arrived);

// Takes the lane toward `oversampling`. Call it at every tick, between pool_end_ramps and
// pool_ramp.
void pool_shift(LanePool *pool, Lane *lane, int oversampling);

// Renders a span, and keeps the motion of the lanes in `traced` (or NULL) in pool->traced. `pitch`
// is a factor on the speed for each frame. If the span is silent, returns false and writes nothing.
bool pool_render(LanePool *pool, int frames, const float *pitch,
                 const Lane *const traced[TRACE_COUNT], Stereo *output);

// Whether it stays silent until a lane is added.
static inline bool pool_is_silent(const LanePool *pool) {
  return pool_is_empty(pool) && decimator_is_silent(&pool->decimator);
}

#endif
