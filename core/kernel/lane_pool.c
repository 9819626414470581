#include "core/kernel/lane_pool.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/dsp/maths.h"

enum { CROSSFADE_FRAMES = 64 };

// Radians a frame, about 30 Hz at 48 kHz. Below it, rounding would bend the path.
#define SLOW_SPEED 0.004f

static RampedPack *pack_of(LanePool *pool, const Lane *lane) {
  return &pool->group[lane->oversampling].packs[lane->index / PACK_LANES];
}

static void copy_lane(LanePool *pool, const Lane *to, const Lane *from) {
  RampedPack *into = pack_of(pool, to);
  const RampedPack *source = pack_of(pool, from);
  const int i = to->index % PACK_LANES, j = from->index % PACK_LANES;
  for (int row = 0; row < STATE_ROWS; row++) into->pack.state[row][i] = source->pack.state[row][j];
  for (int row = 0; row < COEFFICIENT_ROWS; row++) {
    into->pack.value[row][i] = source->pack.value[row][j];
    into->pack.slope[row][i] = source->pack.slope[row][j];
    into->target[row][i] = source->target[row][j];
  }
  into->pack.moving |= source->pack.moving;
}

static void fill_lane(LanePool *pool, const Lane *lane, const float value[COEFFICIENT_ROWS]) {
  RampedPack *ramped = pack_of(pool, lane);
  const int i = lane->index % PACK_LANES;
  for (int row = 0; row < STATE_ROWS; row++) ramped->pack.state[row][i] = 0;
  for (int row = 0; row < COEFFICIENT_ROWS; row++) {
    ramped->pack.value[row][i] = ramped->target[row][i] = value[row];
    ramped->pack.slope[row][i] = 0;
  }
}

// An unused lane is stepped with the rest, so nothing in it may divide by zero.
static const float VACANT[COEFFICIENT_ROWS] = {[MASS_DETERMINANT] = 1, [PUMP_ENERGY] = 1};

LanePool *pool_create(const Kernel *kernel, float rate, float top_speed) {
  LanePool *pool = aligned_alloc(alignof(LanePool), sizeof *pool);
  if (!pool) return NULL;
  memset(pool, 0, sizeof *pool);
  pool->kernel = kernel;
  pool->rate = rate;
  pool->top_speed = top_speed;
  pool_clear(pool);
  return pool;
}

void pool_destroy(LanePool *pool) { free(pool); }

void pool_clear(LanePool *pool) {
  memset(pool->group, 0, sizeof pool->group);
  decimator_init(&pool->decimator);
  for (int oversampling = 0; oversampling < OVERSAMPLINGS; oversampling++)
    for (int index = 0; index < POOL_LANES; index++)
      fill_lane(pool, &(Lane){.oversampling = oversampling, .index = index}, VACANT);
}

static void append(LanePool *pool, Lane *lane, int oversampling) {
  lane->oversampling = oversampling;
  lane->index = pool->group[oversampling].count++;
  pool->group[oversampling].lane[lane->index] = lane;
}

void pool_add(LanePool *pool, Lane *lane, int oversampling, const float value[COEFFICIENT_ROWS]) {
  *lane = (Lane){0};
  append(pool, lane, oversampling);
  fill_lane(pool, lane, value);
}

void pool_clone(LanePool *pool, Lane *lane, const Lane *original) {
  *lane = *original;
  append(pool, lane, original->oversampling);
  copy_lane(pool, lane, original);
  RampedPack *ramped = pack_of(pool, lane);
  const int i = lane->index % PACK_LANES;
  for (int row = GAIN_LEFT; row <= GAIN_RIGHT; row++)
    ramped->pack.value[row][i] = ramped->pack.slope[row][i] = ramped->target[row][i] = 0;
}

// The others keep their order. It decides how their sum rounds, and what faded out at the start
// of a take must leave no mark on the take.
void pool_remove(LanePool *pool, const Lane *lane) {
  LaneGroup *group = &pool->group[lane->oversampling];
  Lane gap = *lane;
  for (group->count--; gap.index < group->count; gap.index++) {
    Lane *next = group->lane[gap.index + 1];
    copy_lane(pool, &gap, next);
    next->index = gap.index;
    group->lane[gap.index] = next;
  }
  fill_lane(pool, &gap, VACANT);
}

float pool_value(LanePool *pool, const Lane *lane, CoefficientRow row) {
  return pack_of(pool, lane)->pack.value[row][lane->index % PACK_LANES];
}

static void clear_state(LanePool *pool, const Lane *lane, int first, int end) {
  for (int row = first; row < end; row++) *pool_state(pool, lane, row) = 0;
}

static unsigned features_of(const RampedPack *ramped, int i) {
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
  unsigned features = ramped->target[SPEED][i] < SLOW_SPEED ? FEATURE_CARRY : 0;
  for (size_t n = 0; n < sizeof USES / sizeof *USES; n++)
    if (ramped->pack.value[USES[n].row][i] != 0 || ramped->target[USES[n].row][i] != 0)
      features |= USES[n].features;
  return features;
}

// While a lane does not use a feature, its state there depends on whether its neighbours do.
static void set_features(LanePool *pool, Lane *lane, unsigned features) {
  const unsigned begun = features & ~lane->features, changed = features ^ lane->features;
  lane->features = features;
  if (changed & FEATURE_CARRY) {
    clear_state(pool, lane, CARRY, KEEP_CARRY);
    *pool_state(pool, lane, KEEP_CARRY) = features & FEATURE_CARRY ? 1.0f : 0.0f;
  }
  if (begun & FEATURE_SYNC) {
    *pool_state(pool, lane, SYNC_SIN) = *pool_state(pool, lane, MOTOR_SIN);
    *pool_state(pool, lane, SYNC_COS) = *pool_state(pool, lane, MOTOR_COS);
    clear_state(pool, lane, CARRY + SYNC_SIN, CARRY + SYNC_COS + 1);
  }
  if (begun & FEATURE_FOLD) clear_state(pool, lane, FOLD_BLOCKER, CLIP_BLOCKER);
  if (begun & FEATURE_CLIP) clear_state(pool, lane, CLIP_BLOCKER, SVF);
  if (begun & FEATURE_FILTER) clear_state(pool, lane, SVF, STATE_ROWS);
}

static void ramp_row(RampedPack *ramped, int i, int row, float target, float per_frame) {
  const float value = ramped->pack.value[row][i];
  if (target == value) return;
  ramped->target[row][i] = target;
  ramped->pack.slope[row][i] = (target - value) * per_frame;
  ramped->pack.moving |= UINT64_C(1) << row;
}

void pool_ramp(LanePool *pool, Lane *lane, const float target[COEFFICIENT_ROWS], int frames) {
  RampedPack *ramped = pack_of(pool, lane);
  const int i = lane->index % PACK_LANES;
  const float per_frame = 1 / (float)frames;
  for (int row = 0; row < GAIN_LEFT; row++) ramp_row(ramped, i, row, target[row], per_frame);
  set_features(pool, lane, features_of(ramped, i));
}

void pool_ramp_gains(LanePool *pool, const Lane *lane, float left, float right, int frames) {
  RampedPack *ramped = pack_of(pool, lane);
  const float per_frame = 1 / (float)frames;
  ramp_row(ramped, lane->index % PACK_LANES, GAIN_LEFT, left, per_frame);
  ramp_row(ramped, lane->index % PACK_LANES, GAIN_RIGHT, right, per_frame);
}

void pool_end_ramps(LanePool *pool, bool arrived) {
  for (LaneGroup *group = pool->group; group < pool->group + OVERSAMPLINGS; group++)
    for (int n = 0; n * PACK_LANES < group->count; n++) {
      RampedPack *ramped = &group->packs[n];
      for (; ramped->pack.moving; ramped->pack.moving &= ramped->pack.moving - 1) {
        const int row = __builtin_ctzll(ramped->pack.moving);
        float *value = ramped->pack.value[row], *target = ramped->target[row];
        memcpy(arrived ? value : target, arrived ? target : value, sizeof(PackRow));
        memset(ramped->pack.slope[row], 0, sizeof(PackRow));
      }
    }
}

// Keeps the filter's cutoff and its waveform through a change of step.
static void retune_filter(LanePool *pool, const Lane *lane, int octaves) {
  RampedPack *ramped = pack_of(pool, lane);
  const int i = lane->index % PACK_LANES;
  const float before = ramped->pack.value[SVF_GAIN][i];
  if (before <= 0) return;
  float g = before;
  for (; octaves > 0; octaves--) g /= 1 + sqrtf(1 + g * g);
  for (; octaves < 0; octaves++) g = 2 * g / (1 - g * g);
  ramped->pack.value[SVF_GAIN][i] = ramped->target[SVF_GAIN][i] = g;
  for (int row = SVF; row < STATE_ROWS; row += 2) {
    float *integrator = &ramped->pack.state[row + 1][i];
    *integrator = mixf(ramped->pack.state[row][i], *integrator, 2 - g / before);
  }
}

static void move(LanePool *pool, Lane *lane, int oversampling) {
  const Lane old = *lane;
  append(pool, lane, oversampling);
  copy_lane(pool, lane, &old);
  pool_remove(pool, &old);
  retune_filter(pool, lane, oversampling - old.oversampling);
}

void pool_shift(LanePool *pool, Lane *lane, int oversampling) {
  if (lane->crossfade_left > 0) return;
  if (lane->descending) {
    lane->descending = false;
    move(pool, lane, lane->lower_oversampling);
  }
  if (oversampling == lane->oversampling) return;
  lane->crossfade_left = CROSSFADE_FRAMES;
  lane->descending = oversampling < lane->oversampling;
  lane->lower_oversampling = lane->descending ? oversampling : lane->oversampling;
  if (!lane->descending) move(pool, lane, oversampling);
}

static bool is_crossing(const Lane *lane) { return lane->crossfade_left > 0 || lane->descending; }

// Takes a share of the lane's sound off its own bus, and puts every so-manyth sample of that on
// the lower one.
static void cross(LanePool *pool, Lane *lane, int frames) {
  Stereo lower[SPAN_STEPS / 2];
  const int i = lane->index % PACK_LANES, drop = lane->oversampling - lane->lower_oversampling;
  const int length = CROSSFADE_FRAMES << lane->oversampling,
            left = lane->crossfade_left << lane->oversampling;
  for (int step = 0; step < frames << lane->oversampling; step++) {
    const float to_go = smoothstep((float)(left - step) / (float)length);
    const float share = lane->descending ? 1 - to_go : to_go;
    for (int channel = 0; channel < 2; channel++) {
      const float sample = share * *sound_at(&pool->sound, i, step, channel);
      pool->mix[step][channel][0] -= sample;
      if (step % (1 << drop) == 0) lower[step >> drop][channel] = sample;
    }
  }
  decimator_add(&pool->decimator, lane->lower_oversampling, (const Stereo *)lower, frames);
  lane->crossfade_left = lane->crossfade_left > frames ? lane->crossfade_left - frames : 0;
}

static void render_pack(LanePool *pool, KernelJob *job, Lane *const *lanes,
                        const Lane *const traced[TRACE_COUNT]) {
  job->features = 0;
  for (int t = 0; t < TRACE_COUNT; t++) job->trace[t] = (Trace){-1, pool->traced[t]};
  for (int i = 0; i < job->lanes; i++) {
    job->features |= lanes[i]->features;
    for (int t = 0; t < TRACE_COUNT; t++)
      if (lanes[i] == traced[t]) job->trace[t].lane = i;
  }
  pool->kernel->move(job);
  pool->kernel->shape(job);
  for (int i = 0; i < job->lanes; i++)
    if (is_crossing(lanes[i])) cross(pool, lanes[i], job->frames);
}

bool pool_render(LanePool *pool, int frames, const float *pitch,
                 const Lane *const traced[TRACE_COUNT], Stereo *output) {
  KernelJob job = {.frames = frames,
                   .top_speed = pool->top_speed,
                   .pitch = pitch,
                   .mix = pool->mix,
                   .sound = &pool->sound};
  // From the top: a bus then gets its crossfades before its own lanes, however a span is cut.
  for (job.oversampling = OVERSAMPLINGS - 1; job.oversampling >= 0; job.oversampling--) {
    LaneGroup *group = &pool->group[job.oversampling];
    if (group->count == 0) continue;
    const int steps = frames << job.oversampling;
    memset(pool->mix, 0, (size_t)steps * sizeof pool->mix[0]);
    for (int first = 0; first < group->count; first += PACK_LANES) {
      job.pack = &group->packs[first / PACK_LANES].pack;
      job.lanes = group->count - first < PACK_LANES ? group->count - first : PACK_LANES;
      render_pack(pool, &job, group->lane + first, traced);
    }
    Stereo sums[SPAN_STEPS];
    for (int step = 0; step < steps; step++) {
      const Quad l = pool->mix[step][0], r = pool->mix[step][1];
      const Quad pairs = (Quad){l[0], r[0], l[1], r[1]} + (Quad){l[2], r[2], l[3], r[3]};
      sums[step][0] = pairs[0] + pairs[2];
      sums[step][1] = pairs[1] + pairs[3];
    }
    decimator_add(&pool->decimator, job.oversampling, (const Stereo *)sums, frames);
  }
  return decimator_read(&pool->decimator, output, frames);
}
