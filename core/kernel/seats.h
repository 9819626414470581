// Where the pendulums sit. Those with the same rates form a group, and fill its packs from the
// first lane on. Audio thread.
#ifndef CORE_KERNEL_SEATS_H
#define CORE_KERNEL_SEATS_H

#include <stdbool.h>

#include "core/kernel/kernel.h"

enum {
  SEATS = 65, // one more than stay in use, so that there is always one to move to
  // One for each pair of rates, and one for pendulums that are asleep.
  GROUPS = OVERSAMPLINGS * (OVERSAMPLINGS + 1) / 2 + 1,
  SLEEPING_GROUP = GROUPS - 1,
  // Each group may have a pack with a single seat.
  PACKS = GROUPS + (SEATS - GROUPS) / PACK_LANES,
  // Enough for the upsampler, also once they have been retimed to a lower rate.
  KEPT_FRAMES = UPSAMPLER_DELAY_FRAMES + UPSAMPLER_PAST,
  KEPT_STEPS = (UPSAMPLER_DELAY_FRAMES << (OVERSAMPLINGS - 1)) + UPSAMPLER_PAST
};

typedef struct {
  Pack pack;
  alignas(32) PackRow target[COEFFICIENT_ROWS]; // where the ramps end
  PackRow ramp_frames;                          // each lane's, as seat_time_ramps last set them
  Sound kept[KEPT_STEPS];                       // the last steps heard; the newest is at the end
} RampedPack;

// The seating keeps its address, and updates it as others leave.
typedef struct {
  int group, index;
  int pack, lane;
  unsigned features;
  bool is_new; // it has no past for the upsampler to read
  Comb *comb;  // or NULL
} Seat;

typedef struct {
  Rates rates;
  int count;
  int pack[(SEATS + PACK_LANES - 1) / PACK_LANES];
  Seat *seat[SEATS];
} Group;

typedef struct {
  RampedPack pack[PACKS];
  Group group[GROUPS];
  uint32_t packs_in_use, groups_in_use; // a bit for each
  int count;
} Seating;

static inline int group_for(Rates rates) {
  return rates.tone * (rates.tone + 1) / 2 + rates.motion;
}

static inline int kept_steps(Rates rates) {
  return KEPT_FRAMES << rates.motion < KEPT_STEPS ? KEPT_FRAMES << rates.motion : KEPT_STEPS;
}

void seating_clear(Seating *seating);

// A new seat has no state, and these coefficients.
void seat_add(Seating *seating, Seat *seat, int group, const float value[COEFFICIENT_ROWS]);

// A new seat that goes on where `from` is, at the rates of its own group. It gets no comb.
void seat_copy(Seating *seating, Seat *seat, int group, const Seat *from);

// Puts `seat` in the place of `from`, which is then no seat.
void seat_hand_over(Seating *seating, Seat *seat, const Seat *from);

void seat_remove(Seating *seating, const Seat *seat);

static inline float *seat_state(Seating *seating, const Seat *seat, int row) {
  return &seating->pack[seat->pack].pack.state[row][seat->lane];
}
static inline float seat_value(const Seating *seating, const Seat *seat, int row) {
  return seating->pack[seat->pack].pack.value[row][seat->lane];
}
static inline float seat_target(const Seating *seating, const Seat *seat, int row) {
  return seating->pack[seat->pack].target[row][seat->lane];
}

// Starts a coefficient on a ramp that takes 1 / per_frame frames.
static inline void seat_ramp(Seating *seating, const Seat *seat, int row, float target,
                             float per_frame) {
  RampedPack *ramped = &seating->pack[seat->pack];
  const float value = ramped->pack.value[row][seat->lane];
  ramped->target[row][seat->lane] = target;
  if (target == value) return;
  ramped->pack.slope[row][seat->lane] = (target - value) * per_frame;
  ramped->pack.moving |= (RowSet)1 << row;
}

// The cheaper way, at a tick: sets only the targets, and seating_start_ramps starts all at once.
void seat_set_targets(Seating *seating, const Seat *seat, const float target[COEFFICIENT_ROWS],
                      RowSet rows);

// Tells the next call below how many frames are left of a seat's ramps.
static inline void seat_time_ramps(Seating *seating, const Seat *seat, int frames) {
  seating->pack[seat->pack].ramp_frames[seat->lane] = (float)frames;
}

// Sets a coefficient at once.
static inline void seat_set(Seating *seating, const Seat *seat, int row, float value) {
  RampedPack *ramped = &seating->pack[seat->pack];
  ramped->pack.value[row][seat->lane] = ramped->target[row][seat->lane] = value;
  ramped->pack.slope[row][seat->lane] = 0;
}

// Sets every coefficient but the gains on its way to its target.
void seating_start_ramps(Seating *seating);

// Stops every coefficient, and puts it exactly on its target if its ramp has run out.
void seating_stop_ramps(Seating *seating, bool tick_is_whole);

#endif
