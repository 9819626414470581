#include "core/voice/oscillator.h"

#include <math.h>
#include <string.h>

#include "core/dsp/random.h"

#define VOICE_DBFS (-23.0f) // RMS, at NOMINAL_VELOCITY
#define NOMINAL_VELOCITY (100.0f / 127)
#define LOWEST_HERTZ 1e-4f

#define SCATTER_SEMITONES 0.15f
#define SCATTER_DEGREES 25.0f
#define SCATTER_CHAOS 0.1f
#define SCATTER_DAMPING 0.2f // of its value, so that frictionless stays frictionless

#define TWIN_NUDGE 0.004f // radians, on arm 2
#define TWIN_LEFT_SHARE (-0.15f)
#define TWIN_RIGHT_SHARE 0.8f

// Oversampling is lowered only once the demand has stayed within this share of the lower rate for
// this long.
#define SPARE_MARGIN 0.85f
#define SPARE_SECONDS 0.04f

static CoefficientKey key_of(const Oscillator *o, const OscillatorInputs *in,
                             const Context *context) {
  const float *p = context->controls.now.value;
  const Matrix *matrix = &context->matrix;
  const bool filtered = context->controls.filter[FILTER_OFF].now < 1;
  // The detune comes in with the twin, so a twin that is not heard leaves the note in tune.
  const float twin =
      clampf(8 * (p[PARAM_TWIN] + matrix_offset(matrix, &in->offsets, TARGET_TWIN)), 0, 1);
  return (CoefficientKey){
      .revision = context->controls.revision,
      .semitones = 12 * p[PARAM_OCTAVE] + p[PARAM_SEMITONE] + p[PARAM_FINE] / 100 + in->bend +
                   matrix_offset(matrix, &in->offsets, TARGET_PITCH) +
                   SCATTER_SEMITONES * p[PARAM_SCATTER] * o->scatter.pitch + in->from_a4,
      .filter_octaves = filtered ? p[PARAM_FILTER_ENV] * in->filter_envelope : 0,
      .detune = p[PARAM_TWIN_DETUNE] * twin * in->bloom,
      .cv = context->cv,
      .offsets = in->offsets};
}

static void modulate(Oscillator *o, const Context *context) {
  const CoefficientKey *in = &o->key;
  const Matrix *matrix = &context->matrix;
  o->patch = context->controls.now;
  float *p = o->patch.value;
  for (int n = 0; n < matrix->targets; n++) {
    const ParamId id = mod_target_param[matrix->target[n]];
    if (id != PARAM_NONE) p[id] = modulated_value(&context->controls, id, in->offsets.sum[n]);
  }
  const float scatter = p[PARAM_SCATTER];
  p[PARAM_ANGLE1] += SCATTER_DEGREES * scatter * o->scatter.angle1;
  p[PARAM_ANGLE2] += SCATTER_DEGREES * scatter * o->scatter.angle2;
  p[PARAM_CHAOS] += SCATTER_CHAOS * scatter * o->scatter.chaos;
  p[PARAM_DAMPING] *= 1 + SCATTER_DAMPING * scatter * o->scatter.damping;
  p[PARAM_CHAOS] = clampf(p[PARAM_CHAOS] + in->cv.chaos, 0, 1);
  p[PARAM_DAMPING] = clampf(p[PARAM_DAMPING] + in->cv.damping, 0, 1);

  const bool drone = o->launch.is_drone;
  const float base = p[drone ? PARAM_FREQUENCY : PARAM_SETUP_REFERENCE];
  o->pitch = maxf(LOWEST_HERTZ, base * exp2_of(in->semitones / 12));
  o->most_drive = maxf(o->most_drive, p[PARAM_DRIVE]);
  body_update(&o->body, &o->patch);

  const float touch = o->launch.velocity / NOMINAL_VELOCITY;
  const float softness = drone ? 1 : mixf(1, touch * touch, p[PARAM_VELOCITY]);
  o->gain = decibels_to_gain(VOICE_DBFS + p[PARAM_GAIN]) / VOICE_RMS * softness *
            clampf(1 + matrix_offset(matrix, &in->offsets, TARGET_LEVEL), 0, 2);
}

static CoefficientInputs inputs_of(const Oscillator *o, const Context *context) {
  return (CoefficientInputs){&context->clock, &o->patch,         &o->body,
                             o->pitch,        context->cv.pitch, context->cv.pitch_peak,
                             o->launch_energy};
}

static void make_motion(Oscillator *o, const Context *context) {
  const CoefficientInputs in = inputs_of(o, context);
  o->demand = maxf(motion_coefficients(&in, o->coefficient), saturation_demand(&in));
  level_update(&o->level, &in, o->most_drive);
}

static void make_tone(Oscillator *o, const Context *context, int oversampling) {
  const CoefficientInputs in = inputs_of(o, context);
  tone_coefficients(&in, &o->level, context->controls.filter, o->key.filter_octaves, oversampling,
                    o->coefficient);
}

static int oversampling_for(float demand, const Context *context) {
  const bool alone = controls_choice(&context->controls, PARAM_MODE) != MODE_POLY;
  const int top_oversampling = clock_top_oversampling(&context->clock, alone);
  int oversampling = 0;
  while (oversampling < top_oversampling && (float)(1 << oversampling) < demand) oversampling++;
  return oversampling;
}

static void choose_oversampling(Oscillator *o, const Context *context, int frames) {
  const int needed = oversampling_for(o->demand, context);
  const int ample = oversampling_for(o->demand / SPARE_MARGIN, context);
  if (needed > o->oversampling) o->oversampling = needed;
  o->seconds_spare =
      ample < o->oversampling ? o->seconds_spare + (float)frames * context->clock.frame_seconds : 0;
  if (o->seconds_spare > SPARE_SECONDS) o->oversampling = ample;
}

// A note is launched from where the pose controls are going, not from where their smoothing is.
static void add_first_lane(Oscillator *o, const Context *context, LanePool *pool) {
  static const ParamId POSE[] = {PARAM_ANGLE1, PARAM_ANGLE2, PARAM_SPIN1, PARAM_SPIN2};
  Patch pose = o->patch;
  for (const ParamId *id = POSE; id < POSE + sizeof POSE / sizeof *POSE; id++)
    pose.value[*id] += context->controls.port.value[*id] - context->controls.now.value[*id];
  double state[STATE_SIZE];
  launch_state(&pose, state);
  o->launch_energy = launch_energy(&pose, &o->body, state);

  make_motion(o, context);
  o->oversampling = oversampling_for(o->demand, context);
  make_tone(o, context, o->oversampling);
  pool_add(pool, &o->lane[0], o->oversampling, o->coefficient);
  launch_lane(pool, &o->lane[0], state);
  o->lanes = 1;
}

static void keep_twin(Oscillator *o, LanePool *pool) {
  Lane *twin = &o->lane[1];
  const bool wanted = o->patch.value[PARAM_TWIN] > 0;
  if (wanted && o->lanes == 1) {
    pool_clone(pool, twin, &o->lane[0]);
    float *sin2 = pool_state(pool, twin, SIN2), *cos2 = pool_state(pool, twin, COS2);
    const float sin_before = *sin2;
    *sin2 += TWIN_NUDGE * *cos2;
    *cos2 -= TWIN_NUDGE * sin_before;
    o->lanes = 2;
  } else if (!wanted && o->lanes == 2 && pool_value(pool, twin, GAIN_LEFT) == 0 &&
             pool_value(pool, twin, GAIN_RIGHT) == 0) {
    pool_remove(pool, twin);
    o->lanes = 1;
  }
}

static float twin_openness(const Oscillator *o, float bloom) {
  return o->patch.value[PARAM_TWIN] * smoothstep(bloom);
}

// The louder twin is detuned less, so that together they stay on the note.
static void ramp_coefficients(Oscillator *o, const OscillatorInputs *in, LanePool *pool,
                              int frames) {
  float *c = o->coefficient;
  const float speed = c[SPEED], cents = o->key.detune;
  const float twin_share = (TWIN_LEFT_SHARE + TWIN_RIGHT_SHARE) / 2 * twin_openness(o, in->bloom);
  for (int n = 0; n < o->lanes; n++) {
    if (cents > 0) c[SPEED] = speed * exp2_of(cents * ((float)n - twin_share) / 1200);
    pool_ramp(pool, &o->lane[n], c, frames);
  }
  c[SPEED] = speed;
}

// Each side is the first pendulum plus a share of the twins' difference, so twins that move alike
// stay in the middle. Equal and opposite shares would let detuned twins cancel in mono; with these
// the mono sum keeps two parts of the first to one of the second.
static void ramp_gains(Oscillator *o, const OscillatorInputs *in, LanePool *pool, int frames) {
  const float *p = o->patch.value, pan = p[PARAM_PAN], level = o->gain * in->level;
  float left = level, right = level;
  if (pan != 0) {
    left *= sqrtf(1 - pan);
    right *= sqrtf(1 + pan);
  }
  if (o->lanes == 1) {
    pool_ramp_gains(pool, &o->lane[0], left, right, frames);
    return;
  }
  const float open = twin_openness(o, in->bloom);
  const float left_share = TWIN_LEFT_SHARE * open, right_share = TWIN_RIGHT_SHARE * open;
  // Half of what would level each side if the twins had nothing in common.
  left /= sqrtf(1 - left_share * (1 - left_share));
  right /= sqrtf(1 - right_share * (1 - right_share));
  pool_ramp_gains(pool, &o->lane[0], left * (1 - left_share), right * (1 - right_share), frames);
  pool_ramp_gains(pool, &o->lane[1], left * left_share, right * right_share, frames);
}

static void ramp_lanes(Oscillator *o, const OscillatorInputs *inputs, const Context *context,
                       LanePool *pool, bool stale, int frames) {
  const int before = o->lane[0].oversampling;
  choose_oversampling(o, context, frames);
  for (int n = 0; n < o->lanes; n++) pool_shift(pool, &o->lane[n], o->oversampling);
  keep_twin(o, pool);

  if (stale || o->lane[0].oversampling != before) {
    make_tone(o, context, o->lane[0].oversampling);
    o->ramps_due = 2; // the second time, a feature that has faded out is switched off
  }
  if (o->ramps_due > 0) {
    o->ramps_due--;
    ramp_coefficients(o, inputs, pool, frames);
  }
  ramp_gains(o, inputs, pool, frames);
}

void oscillator_launch(Oscillator *o, const Launch *launch, const OscillatorInputs *inputs,
                       const Context *context, LanePool *pool, int frames) {
  *o = (Oscillator){.launch = *launch,
                    .scatter = {random_value(launch->seed, STREAM_ANGLE1, launch->count),
                                random_value(launch->seed, STREAM_ANGLE2, launch->count),
                                random_value(launch->seed, STREAM_CHAOS, launch->count),
                                random_value(launch->seed, STREAM_DAMPING, launch->count),
                                random_value(launch->seed, STREAM_PITCH, launch->count)}};
  o->key = key_of(o, inputs, context);
  modulate(o, context);
  add_first_lane(o, context, pool);
  ramp_lanes(o, inputs, context, pool, true, frames);
}

void oscillator_update(Oscillator *o, const OscillatorInputs *inputs, const Context *context,
                       LanePool *pool, int frames) {
  const CoefficientKey key = key_of(o, inputs, context);
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false "differs" only costs time
  const bool stale = memcmp(&key, &o->key, sizeof key) != 0;
  if (stale) {
    o->key = key;
    modulate(o, context);
    make_motion(o, context);
  }
  ramp_lanes(o, inputs, context, pool, stale, frames);
}

void oscillator_fade(Oscillator *o, LanePool *pool, float ratio, int frames) {
  for (Lane *lane = o->lane; lane < o->lane + o->lanes; lane++)
    pool_ramp_gains(pool, lane, ratio * pool_value(pool, lane, GAIN_LEFT),
                    ratio * pool_value(pool, lane, GAIN_RIGHT), frames);
}

void oscillator_stop(Oscillator *o, LanePool *pool) {
  while (o->lanes > 0) pool_remove(pool, &o->lane[--o->lanes]);
}

// The speeds are always bounded, and all else that a lane keeps flows into one of these.
bool oscillator_is_finite(const Oscillator *o, LanePool *pool) {
  float sum = 0;
  for (const Lane *lane = o->lane; lane < o->lane + o->lanes; lane++) {
    sum += *pool_state(pool, lane, SIN1) + *pool_state(pool, lane, SIN2) +
           *pool_state(pool, lane, MOTOR_SIN);
    if (lane->features & FEATURE_FILTER) sum += *pool_state(pool, lane, SVF + 3);
  }
  return isfinite(sum);
}

Path oscillator_path(const Oscillator *o, const LanePool *pool, int pendulum) {
  return (Path){pool->traced[pendulum], o->lane[pendulum].oversampling};
}

Bobs oscillator_bobs(const Oscillator *o, const float motion[MOTION_COUNT]) {
  const PendulumSpec *spec = &o->body.pendulum.spec;
  const double x1 = spec->length1 * motion[SIN1], y1 = -spec->length1 * motion[COS1];
  return (Bobs){x1, y1, x1 + spec->length2 * motion[SIN2], y1 - spec->length2 * motion[COS2]};
}

float oscillator_energy(const Oscillator *o, const float m[MOTION_COUNT]) {
  const float *k = o->coefficient, w1 = m[OMEGA1], w2 = m[OMEGA2];
  const float c = m[COS1] * m[COS2] + m[SIN1] * m[SIN2];
  const float kinetic = (k[MASS_A] * w1 * w1 + w2 * w2) / 2 + k[MASS_C] * c * w1 * w2;
  const float energy = maxf(kinetic + k[WEIGHT1] * (1 - m[COS1]) + k[WEIGHT2] * (1 - m[COS2]), 0);
  return energy / (energy + o->body.upright / (float)o->body.pendulum.b);
}
