// Every sounding pendulum, packed into vector lanes by its step count, so that low notes do not
// pay for high ones. Audio thread.
#ifndef CORE_KERNEL_LANE_POOL_H
#define CORE_KERNEL_LANE_POOL_H

#include "core/dsp/decimator.h"

enum { RACK_LANES = 64, TIER_PACKS = RACK_LANES / PACK_LANES };

// A pendulum's place. The rack keeps its address, and updates it as lanes move.
typedef struct {
  int tier, index;
  unsigned features;
  // A change of tier is a crossfade between two buses. The lane steps at the higher of the two.
  int lower_tier;
  int crossfade_left; // frames
  bool descending;
} Lane;

typedef struct {
  Pack pack;
  PackRow target[COEFFICIENT_ROWS];
} Shelf;

typedef struct {
  Shelf shelf[TIER_PACKS];
  Lane *lane[RACK_LANES];
  int count;
} Tier;

typedef struct {
  Tier tier[TIER_COUNT];
  alignas(64) PackRow solo[SPAN_STEPS][2];
  Quad mix[SPAN_STEPS][2];
  float traced[TRACE_COUNT][SPAN_STEPS][MOTION_COUNT];
  Decimator decimator;
  const Kernel *kernel;
  float top_speed;
} Rack;

void rack_init(Rack *rack, const Kernel *kernel, float top_speed);

// A new lane has no state and these coefficients.
void rack_add(Rack *rack, Lane *lane, int tier, const float value[COEFFICIENT_ROWS]);
void rack_clone(Rack *rack, Lane *lane, const Lane *original); // but silent
void rack_remove(Rack *rack, const Lane *lane);

static inline bool rack_is_empty(const Rack *rack) {
  int count = 0;
  for (int tier = 0; tier < TIER_COUNT; tier++) count += rack->tier[tier].count;
  return count == 0;
}

static inline float *rack_state(Rack *rack, const Lane *lane, int row) {
  const unsigned index = (unsigned)lane->index;
  return &rack->tier[lane->tier].shelf[index / PACK_LANES].pack.state[row][index % PACK_LANES];
}

float rack_value(Rack *rack, const Lane *lane, CoefficientRow row);

// Starts the lane's coefficients, or only its two gains, on a line that ends in `frames`.
void rack_aim(Rack *rack, Lane *lane, const float target[COEFFICIENT_ROWS], int frames);
void rack_aim_gains(Rack *rack, const Lane *lane, float left, float right, int frames);

// Ends every line: exactly at its target if it has run its length, otherwise where it is.
void rack_end_lines(Rack *rack, bool arrived);

// Takes the lane toward `tier`. Call it at every tick, between rack_end_lines and rack_aim.
void rack_shift(Rack *rack, Lane *lane, int tier);

// Steps every lane into the decimator, and the motion of those in `traced` (or NULL) into
// rack->traced. `pitch` is a factor on the speed for each frame.
void rack_render(Rack *rack, int frames, const float *pitch, const Lane *const traced[TRACE_COUNT]);

#endif
