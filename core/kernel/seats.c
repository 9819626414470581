#include "core/kernel/seats.h"

#include <string.h>

#include "core/dsp/maths.h"
#include "core/dsp/retime.h"

// An unused lane is stepped with the rest, so nothing in it may divide by zero.
static const float VACANT[COEFFICIENT_ROWS] = {[MASS_DETERMINANT] = 1, [PUMP_ENERGY] = 1};

static Rates rates_of(const Seating *seating, const Seat *seat) {
  return seating->group[seat->group].rates;
}

static Past past_of(Seating *seating, const Seat *seat, int side) {
  return (Past){&seating->pack[seat->pack].kept[KEPT_STEPS - 1].channel[side][seat->lane],
                2 * PACK_LANES, kept_steps(rates_of(seating, seat))};
}

static void fill(Seating *seating, const Seat *seat, const float value[COEFFICIENT_ROWS]) {
  for (int row = 0; row < STATE_ROWS; row++) *seat_state(seating, seat, row) = 0;
  for (int row = 0; row < COEFFICIENT_ROWS; row++) seat_set(seating, seat, row, value[row]);
  for (Sound *kept = seating->pack[seat->pack].kept, *end = kept + KEPT_STEPS; kept < end; kept++)
    kept->channel[0][seat->lane] = kept->channel[1][seat->lane] = 0;
}

static void copy(Seating *seating, const Seat *to, const Seat *from) {
  RampedPack *into = &seating->pack[to->pack];
  const RampedPack *source = &seating->pack[from->pack];
  const int i = to->lane, j = from->lane;
  for (int row = 0; row < STATE_ROWS; row++)
    memcpy(&into->pack.state[row][i], &source->pack.state[row][j], sizeof(float));
  for (int row = 0; row < COEFFICIENT_ROWS; row++) {
    into->pack.value[row][i] = source->pack.value[row][j];
    into->pack.slope[row][i] = source->pack.slope[row][j];
    into->target[row][i] = source->target[row][j];
  }
  into->pack.moving |= source->pack.moving;
  for (int side = 0; side < 2; side++)
    retime(past_of(seating, from, side), past_of(seating, to, side),
           rates_of(seating, to).motion - rates_of(seating, from).motion);
}

void seating_clear(Seating *seating) {
  memset(seating->group, 0, sizeof seating->group);
  for (int tone = 0; tone < OVERSAMPLINGS; tone++)
    for (int motion = 0; motion <= tone; motion++)
      seating->group[group_for((Rates){motion, tone})].rates = (Rates){motion, tone};
  seating->packs_in_use = seating->groups_in_use = 0;
  seating->count = 0;
}

static int open_pack(Seating *seating) {
  const int pack = __builtin_ctz(~seating->packs_in_use);
  seating->packs_in_use |= 1U << pack;
  RampedPack *ramped = &seating->pack[pack];
  memset(ramped, 0, sizeof *ramped);
  for (int lane = 0; lane < PACK_LANES; lane++) {
    seat_set(seating, &(Seat){.pack = pack, .lane = lane}, MASS_DETERMINANT,
             VACANT[MASS_DETERMINANT]);
    seat_set(seating, &(Seat){.pack = pack, .lane = lane}, PUMP_ENERGY, VACANT[PUMP_ENERGY]);
  }
  return pack;
}

static void place(Group *group, Seat *seat, int index) {
  seat->index = index;
  seat->pack = group->pack[index / PACK_LANES];
  seat->lane = index % PACK_LANES;
  group->seat[index] = seat;
}

static void append(Seating *seating, Seat *seat, int to) {
  Group *group = &seating->group[to];
  if (group->count % PACK_LANES == 0) group->pack[group->count / PACK_LANES] = open_pack(seating);
  seat->group = to;
  place(group, seat, group->count++);
  seating->groups_in_use |= 1U << to;
  seating->count++;
}

void seat_add(Seating *seating, Seat *seat, int group, const float value[COEFFICIENT_ROWS]) {
  *seat = (Seat){.is_new = true};
  append(seating, seat, group);
  fill(seating, seat, value);
}

// An integrator is half a sample ahead of its output, and so depends on the rate.
static void retune_filters(Seating *seating, const Seat *seat, int tone_before) {
  const float angle = seat_value(seating, seat, SVF_ANGLE);
  if (angle <= 0) return;
  const float before = angle / (float)(1 << tone_before),
              now = angle / (float)(1 << rates_of(seating, seat).tone);
  const float ratio = TANGENT(now) / TANGENT(before);
  for (int row = SVF; row < STATE_ROWS; row += 2) {
    float *last = seat_state(seating, seat, row), *integrator = seat_state(seating, seat, row + 1);
    // The last output is that much further back at a lower rate, and nearer at a higher one.
    const float half_step = (*integrator - *last) / 2, output = *last + half_step * (3 - 2 * ratio);
    *last = output - half_step * ratio;
    *integrator = output + half_step * ratio;
  }
}

void seat_copy(Seating *seating, Seat *seat, int group, const Seat *from) {
  *seat = (Seat){.features = from->features, .is_new = from->is_new};
  append(seating, seat, group);
  copy(seating, seat, from);
  const int tone_before = rates_of(seating, from).tone;
  if (tone_before != rates_of(seating, seat).tone) retune_filters(seating, seat, tone_before);
}

void seat_hand_over(Seating *seating, Seat *seat, const Seat *from) {
  *seat = *from;
  seating->group[seat->group].seat[seat->index] = seat;
}

// The others keep their order. It decides how their sum rounds, and voices that faded out as
// playback started must leave no mark on what follows.
void seat_remove(Seating *seating, const Seat *seat) {
  Group *group = &seating->group[seat->group];
  Seat gap = *seat;
  while (gap.index + 1 < group->count) {
    Seat *next = group->seat[gap.index + 1];
    const Seat left = *next;
    copy(seating, &gap, next);
    place(group, next, gap.index);
    gap = left;
  }
  seating->count--;
  if (--group->count == 0) seating->groups_in_use &= ~(1U << gap.group);
  if (gap.lane == 0)
    seating->packs_in_use &= ~(1U << gap.pack);
  else
    fill(seating, &gap, VACANT);
}

void seat_set_targets(Seating *seating, const Seat *seat, const float target[COEFFICIENT_ROWS],
                      RowSet rows) {
  RampedPack *ramped = &seating->pack[seat->pack];
  const int lane = seat->lane;
  ramped->pack.moving |= rows;
  for (; rows; rows &= rows - 1)
    ramped->target[__builtin_ctzll(rows)][lane] = target[__builtin_ctzll(rows)];
}

typedef int32_t QuadBits __attribute__((vector_size(16)));
#define QUAD(row, half) (((Quad *)(row))[half])

void seating_start_ramps(Seating *seating) {
  for (uint32_t packs = seating->packs_in_use; packs; packs &= packs - 1) {
    RampedPack *ramped = &seating->pack[__builtin_ctz(packs)];
    RowSet rows = ramped->pack.moving & ROWS_FROM_TO(0, GAIN_LEFT - 1), moving = 0;
    ramped->pack.moving = 0;
    if (!rows) continue;
    Quad per_frame[2] = {{0}};
    for (int lane = 0; lane < PACK_LANES; lane++)
      per_frame[lane / 4][lane % 4] = 1 / maxf(ramped->ramp_frames[lane], 1);
    for (; rows; rows &= rows - 1) {
      const int row = __builtin_ctzll(rows);
      QuadBits differs = {0};
      for (int half = 0; half < 2; half++) {
        const Quad way = QUAD(ramped->target[row], half) - QUAD(ramped->pack.value[row], half);
        QUAD(ramped->pack.slope[row], half) = way * per_frame[half];
        differs |= way != 0;
      }
      uint64_t halves[2];
      memcpy(halves, &differs, sizeof halves);
      moving |= (RowSet)((halves[0] | halves[1]) != 0) << row;
    }
    ramped->pack.moving = moving;
  }
}

static void stop_row(RampedPack *ramped, int row, const QuadBits arrived[2]) {
  for (int half = 0; half < 2; half++) {
    Quad *value = &QUAD(ramped->pack.value[row], half);
    *value = (Quad)(((QuadBits)QUAD(ramped->target[row], half) & arrived[half]) |
                    ((QuadBits)*value & ~arrived[half]));
    QUAD(ramped->pack.slope[row], half) = (Quad){0};
  }
}

// The gains get a new ramp at every tick, which starts wherever the last has left them.
void seating_stop_ramps(Seating *seating, bool tick_is_whole) {
  for (uint32_t packs = seating->packs_in_use; packs; packs &= packs - 1) {
    RampedPack *ramped = &seating->pack[__builtin_ctz(packs)];
    const QuadBits arrived[2] = {QUAD(ramped->ramp_frames, 0) <= 0,
                                 QUAD(ramped->ramp_frames, 1) <= 0};
    const QuadBits whole = (QuadBits){0} - (int32_t)tick_is_whole,
                   gains_arrived[2] = {whole, whole};
    for (RowSet rows = ramped->pack.moving; rows; rows &= rows - 1) {
      const int row = __builtin_ctzll(rows);
      stop_row(ramped, row, row < GAIN_LEFT ? arrived : gains_arrived);
    }
  }
}
