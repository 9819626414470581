#include "core/kernel/lane_pool.h"

#include <math.h>
#include <string.h>

#include "core/dsp/maths.h"

enum { CROSSFADE_FRAMES = 64 };

// Radians a frame, about 30 Hz at 48 kHz. Below it, rounding would bend the path.
#define SLOW_SPEED 0.004f

static Shelf *shelf_of(Rack *rack, const Lane *lane) {
  return &rack->tier[lane->tier].shelf[lane->index / PACK_LANES];
}

static void copy_lane(Rack *rack, const Lane *to, const Lane *from) {
  Shelf *into = shelf_of(rack, to);
  const Shelf *source = shelf_of(rack, from);
  const int i = to->index % PACK_LANES, j = from->index % PACK_LANES;
  for (int row = 0; row < STATE_ROWS; row++) into->pack.state[row][i] = source->pack.state[row][j];
  for (int row = 0; row < COEFFICIENT_ROWS; row++) {
    into->pack.value[row][i] = source->pack.value[row][j];
    into->pack.slope[row][i] = source->pack.slope[row][j];
    into->target[row][i] = source->target[row][j];
  }
  into->pack.moving |= source->pack.moving;
}

static void fill_lane(Rack *rack, const Lane *lane, const float value[COEFFICIENT_ROWS]) {
  Shelf *shelf = shelf_of(rack, lane);
  const int i = lane->index % PACK_LANES;
  for (int row = 0; row < STATE_ROWS; row++) shelf->pack.state[row][i] = 0;
  for (int row = 0; row < COEFFICIENT_ROWS; row++) {
    shelf->pack.value[row][i] = shelf->target[row][i] = value[row];
    shelf->pack.slope[row][i] = 0;
  }
}

// An unused lane is stepped with the rest, so nothing in it may divide by zero.
static const float VACANT[COEFFICIENT_ROWS] = {[MASS_DETERMINANT] = 1, [PUMP_ENERGY] = 1};

void rack_init(Rack *rack, const Kernel *kernel, float top_speed) {
  memset(rack, 0, sizeof *rack);
  rack->kernel = kernel;
  rack->top_speed = top_speed;
  decimator_init(&rack->decimator);
  for (int tier = 0; tier < TIER_COUNT; tier++)
    for (int index = 0; index < RACK_LANES; index++)
      fill_lane(rack, &(Lane){.tier = tier, .index = index}, VACANT);
}

static void append(Rack *rack, Lane *lane, int tier) {
  lane->tier = tier;
  lane->index = rack->tier[tier].count++;
  rack->tier[tier].lane[lane->index] = lane;
}

void rack_add(Rack *rack, Lane *lane, int tier, const float value[COEFFICIENT_ROWS]) {
  *lane = (Lane){0};
  append(rack, lane, tier);
  fill_lane(rack, lane, value);
}

void rack_clone(Rack *rack, Lane *lane, const Lane *original) {
  *lane = *original;
  append(rack, lane, original->tier);
  copy_lane(rack, lane, original);
  Shelf *shelf = shelf_of(rack, lane);
  const int i = lane->index % PACK_LANES;
  for (int row = GAIN_LEFT; row <= GAIN_RIGHT; row++)
    shelf->pack.value[row][i] = shelf->pack.slope[row][i] = shelf->target[row][i] = 0;
}

// The others keep their order. It decides how their sum rounds, and what faded out at the start
// of a take must leave no mark on the take.
void rack_remove(Rack *rack, const Lane *lane) {
  Tier *tier = &rack->tier[lane->tier];
  Lane gap = *lane;
  for (tier->count--; gap.index < tier->count; gap.index++) {
    Lane *next = tier->lane[gap.index + 1];
    copy_lane(rack, &gap, next);
    next->index = gap.index;
    tier->lane[gap.index] = next;
  }
  fill_lane(rack, &gap, VACANT);
}

float rack_value(Rack *rack, const Lane *lane, CoefficientRow row) {
  return shelf_of(rack, lane)->pack.value[row][lane->index % PACK_LANES];
}

static void clear_state(Rack *rack, const Lane *lane, int first, int end) {
  for (int row = first; row < end; row++) *rack_state(rack, lane, row) = 0;
}

static unsigned features_of(const Shelf *shelf, int i) {
  static const struct {
    CoefficientRow row;
    unsigned features;
  } USES[] = {{DRAG_ARM1, FEATURE_DRAG},
              {DRAG_BOB2, FEATURE_DRAG},
              {DRAG_ROD2, FEATURE_DRAG | FEATURE_ROD2_LOSS},
              {DAMPING_ROD2, FEATURE_ROD2_LOSS},
              {PUMP_RATE, FEATURE_PUMP},
              {SYNC_PULL, FEATURE_SYNC},
              {FOLD_MIX, FEATURE_FOLD},
              {CLIP_MIX, FEATURE_CLIP},
              {MIX_LOW, FEATURE_FILTER},
              {MIX_BAND, FEATURE_FILTER},
              {MIX_HIGH, FEATURE_FILTER}};
  unsigned features = shelf->target[SPEED][i] < SLOW_SPEED ? FEATURE_CARRY : 0;
  for (size_t n = 0; n < sizeof USES / sizeof *USES; n++)
    if (shelf->pack.value[USES[n].row][i] != 0 || shelf->target[USES[n].row][i] != 0)
      features |= USES[n].features;
  return features;
}

// While a lane does not use a feature, its state there depends on whether its neighbours do.
static void set_features(Rack *rack, Lane *lane, unsigned features) {
  const unsigned begun = features & ~lane->features, changed = features ^ lane->features;
  lane->features = features;
  if (changed & FEATURE_CARRY) {
    clear_state(rack, lane, CARRY, KEEP_CARRY);
    *rack_state(rack, lane, KEEP_CARRY) = features & FEATURE_CARRY ? 1.0f : 0.0f;
  }
  if (begun & FEATURE_SYNC) {
    *rack_state(rack, lane, SYNC_SIN) = *rack_state(rack, lane, MOTOR_SIN);
    *rack_state(rack, lane, SYNC_COS) = *rack_state(rack, lane, MOTOR_COS);
    clear_state(rack, lane, CARRY + SYNC_SIN, CARRY + SYNC_COS + 1);
  }
  if (begun & FEATURE_FOLD) clear_state(rack, lane, FOLD_BLOCKER, CLIP_BLOCKER);
  if (begun & FEATURE_CLIP) clear_state(rack, lane, CLIP_BLOCKER, SVF);
  if (begun & FEATURE_FILTER) clear_state(rack, lane, SVF, STATE_ROWS);
}

static void aim_row(Shelf *shelf, int i, int row, float target, float per_frame) {
  const float value = shelf->pack.value[row][i];
  if (target == value) return;
  shelf->target[row][i] = target;
  shelf->pack.slope[row][i] = (target - value) * per_frame;
  shelf->pack.moving |= UINT64_C(1) << row;
}

void rack_aim(Rack *rack, Lane *lane, const float target[COEFFICIENT_ROWS], int frames) {
  Shelf *shelf = shelf_of(rack, lane);
  const int i = lane->index % PACK_LANES;
  const float per_frame = 1 / (float)frames;
  for (int row = 0; row < GAIN_LEFT; row++) aim_row(shelf, i, row, target[row], per_frame);
  set_features(rack, lane, features_of(shelf, i));
}

void rack_aim_gains(Rack *rack, const Lane *lane, float left, float right, int frames) {
  Shelf *shelf = shelf_of(rack, lane);
  const float per_frame = 1 / (float)frames;
  aim_row(shelf, lane->index % PACK_LANES, GAIN_LEFT, left, per_frame);
  aim_row(shelf, lane->index % PACK_LANES, GAIN_RIGHT, right, per_frame);
}

void rack_end_lines(Rack *rack, bool arrived) {
  for (Tier *tier = rack->tier; tier < rack->tier + TIER_COUNT; tier++)
    for (int n = 0; n * PACK_LANES < tier->count; n++) {
      Shelf *shelf = &tier->shelf[n];
      for (; shelf->pack.moving; shelf->pack.moving &= shelf->pack.moving - 1) {
        const int row = __builtin_ctzll(shelf->pack.moving);
        float *value = shelf->pack.value[row], *target = shelf->target[row];
        memcpy(arrived ? value : target, arrived ? target : value, sizeof(PackRow));
        memset(shelf->pack.slope[row], 0, sizeof(PackRow));
      }
    }
}

// Keeps the filter's cutoff and its waveform through a change of step.
static void retune_filter(Rack *rack, const Lane *lane, int octaves) {
  Shelf *shelf = shelf_of(rack, lane);
  const int i = lane->index % PACK_LANES;
  const float before = shelf->pack.value[SVF_GAIN][i];
  if (before <= 0) return;
  float g = before;
  for (; octaves > 0; octaves--) g /= 1 + sqrtf(1 + g * g);
  for (; octaves < 0; octaves++) g = 2 * g / (1 - g * g);
  shelf->pack.value[SVF_GAIN][i] = shelf->target[SVF_GAIN][i] = g;
  for (int row = SVF; row < STATE_ROWS; row += 2) {
    float *integrator = &shelf->pack.state[row + 1][i];
    *integrator = mixf(shelf->pack.state[row][i], *integrator, 2 - g / before);
  }
}

static void move(Rack *rack, Lane *lane, int tier) {
  const Lane old = *lane;
  append(rack, lane, tier);
  copy_lane(rack, lane, &old);
  rack_remove(rack, &old);
  retune_filter(rack, lane, tier - old.tier);
}

void rack_shift(Rack *rack, Lane *lane, int tier) {
  if (lane->crossfade_left > 0) return;
  if (lane->descending) {
    lane->descending = false;
    move(rack, lane, lane->lower_tier);
  }
  if (tier == lane->tier) return;
  lane->crossfade_left = CROSSFADE_FRAMES;
  lane->descending = tier < lane->tier;
  lane->lower_tier = lane->descending ? tier : lane->tier;
  if (!lane->descending) move(rack, lane, tier);
}

static bool is_crossing(const Lane *lane) { return lane->crossfade_left > 0 || lane->descending; }

// Takes a share of the lane's sound off its own bus, and puts every so-manyth sample of that on
// the lower one.
static void cross(Rack *rack, Lane *lane, int frames) {
  Stereo lower[SPAN_STEPS / 2];
  const int i = lane->index % PACK_LANES, drop = lane->tier - lane->lower_tier;
  const int length = CROSSFADE_FRAMES << lane->tier, left = lane->crossfade_left << lane->tier;
  for (int step = 0; step < frames << lane->tier; step++) {
    const float to_go = smoothstep((float)(left - step) / (float)length);
    const float share = lane->descending ? 1 - to_go : to_go;
    for (int channel = 0; channel < 2; channel++) {
      const float sample = share * rack->solo[step][channel][i];
      rack->mix[step][channel][0] -= sample;
      if (step % (1 << drop) == 0) lower[step >> drop][channel] = sample;
    }
  }
  decimator_add(&rack->decimator, lane->lower_tier, (const Stereo *)lower, frames);
  lane->crossfade_left = lane->crossfade_left > frames ? lane->crossfade_left - frames : 0;
}

static void render_pack(Rack *rack, KernelJob *job, Lane *const *lanes,
                        const Lane *const traced[TRACE_COUNT]) {
  job->features = 0;
  job->solo = NULL;
  for (int t = 0; t < TRACE_COUNT; t++) job->trace[t] = (Trace){-1, rack->traced[t]};
  for (int i = 0; i < job->lanes; i++) {
    job->features |= lanes[i]->features;
    if (is_crossing(lanes[i])) job->solo = rack->solo;
    for (int t = 0; t < TRACE_COUNT; t++)
      if (lanes[i] == traced[t]) job->trace[t].lane = i;
  }
  rack->kernel->run(job);
  for (int i = 0; job->solo && i < job->lanes; i++)
    if (is_crossing(lanes[i])) cross(rack, lanes[i], job->frames);
}

void rack_render(Rack *rack, int frames, const float *pitch,
                 const Lane *const traced[TRACE_COUNT]) {
  KernelJob job = {
      .frames = frames, .top_speed = rack->top_speed, .pitch = pitch, .mix = rack->mix};
  // From the top: a bus then gets its crossfades before its own lanes, however a span is cut.
  for (job.tier = TIER_COUNT - 1; job.tier >= 0; job.tier--) {
    Tier *tier = &rack->tier[job.tier];
    if (tier->count == 0) continue;
    const int steps = frames << job.tier;
    memset(rack->mix, 0, (size_t)steps * sizeof rack->mix[0]);
    for (int first = 0; first < tier->count; first += PACK_LANES) {
      job.pack = &tier->shelf[first / PACK_LANES].pack;
      job.lanes = tier->count - first < PACK_LANES ? tier->count - first : PACK_LANES;
      render_pack(rack, &job, tier->lane + first, traced);
    }
    Stereo sums[SPAN_STEPS];
    for (int step = 0; step < steps; step++) {
      const Quad l = rack->mix[step][0], r = rack->mix[step][1];
      const Quad pairs = (Quad){l[0], r[0], l[1], r[1]} + (Quad){l[2], r[2], l[3], r[3]};
      sums[step][0] = pairs[0] + pairs[2];
      sums[step][1] = pairs[1] + pairs[3];
    }
    decimator_add(&rack->decimator, job.tier, (const Stereo *)sums, frames);
  }
}
