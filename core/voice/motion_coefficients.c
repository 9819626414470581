#include "core/voice/motion_coefficients.h"

#include <math.h>

#define RADIANS_PER_DEGREE (PI / 180)
#define TILT_RADIANS 0.42f // any further, and the default tone breaks into subharmonics
#define SYNC_PEAK 12.0f    // at 8, one chaotic setting in twenty still escapes it

// Radians of model time a step, for the default pendulum in chaos. Its spectrum is 90 dB down at
// 45 times the pitch, and this puts that point at half the step rate.
#define CLEAN_STEP 0.07f
#define HIDING_LOSS 0.002f // a radian: a hundred times what RK4 loses at CLEAN_STEP
#define DEFAULT_FAST_MODE 2.4142137f

static float cube(float x) { return x * x * x; }

float loss_tracking(const CoefficientInputs *s) {
  const float track = s->patch->value[PARAM_DAMPING_TRACK];
  return track > 0 ? exp2_of(track * log2_of(220 / (s->pitch * s->cv_pitch))) : 1;
}

// The four parts' shares of a loss, as the kernel wants them: for arm 1, bob 2 and rod 2.
typedef struct {
  float arm1, bob2, rod2;
} Losses;

// `power` is 2 for damping and 3 for drag: that of a lever in the torque.
static Losses losses_of(const Pendulum *p, LossShares share, int power, float amount) {
  const double l1 = p->spec.length1;
  const float scale = amount * (float)((power == 2 ? l1 * l1 : l1 * l1 * l1) / p->b);
  return (Losses){scale * (share.bob1 + share.rod1 / (float)(1 << power)), scale * share.bob2,
                  scale * share.rod2};
}

// The sum of the two rates at which linear losses slow the straight pendulum.
static float loss_rate(const float *c, Losses k) {
  const float ratio = c[LENGTH_RATIO];
  const float m11 = k.arm1 + k.bob2 + k.rod2, m12 = ratio * (k.bob2 + k.rod2 / 2);
  const float m22 = ratio * ratio * (k.bob2 + k.rod2 / 4);
  return (m11 + c[MASS_A] * m22 - 2 * c[MASS_C] * m12) / c[MASS_DETERMINANT];
}

static void set_losses(float *rows, Losses k, float ease) {
  rows[0] = ease * k.arm1;
  rows[1] = ease * k.bob2;
  rows[2] = ease * k.rod2;
}

static void set_body(const CoefficientInputs *s, float step, float *c) {
  const Pendulum *p = &s->body->pendulum;
  const double per_b = 1 / p->b;
  c[MASS_A] = (float)(p->a * per_b);
  c[MASS_C] = (float)(p->c * per_b);
  c[MASS_DETERMINANT] = (float)((p->a * p->b - p->c * p->c) * per_b * per_b);
  c[LENGTH_RATIO] = s->patch->value[PARAM_LENGTH_RATIO];
  // Eased where even the shortest step is too long for the fast mode.
  const float reach = step * s->body->fast_mode;
  const float gravity = minf(s->patch->value[PARAM_GRAVITY], 1 / (reach * reach));
  c[WEIGHT1] = (float)(gravity * p->g1 * per_b);
  c[WEIGHT2] = (float)(gravity * p->g2 * per_b);
}

// Returns the fastest rate, in model time, at which the losses or the pump change a speed.
static float set_losses_and_pump(const CoefficientInputs *s, float step, float *c) {
  const float *p = s->patch->value, tracking = loss_tracking(s);
  const Pendulum *body = &s->body->pendulum;
  const Losses damping =
      losses_of(body, damping_shares(p), 2, 4 * cube(p[PARAM_DAMPING]) * tracking);
  const Losses drag = losses_of(body, drag_shares(p), 3, 4 * cube(p[PARAM_DRAG]) * tracking);
  const float linear_rate = loss_rate(c, damping);
  const float drag_rate = loss_rate(c, drag) / (float)body->spec.length1; // at a speed of 1

  // The pump must outdo the losses, or it never reaches chaos.
  const float firmness = (1 - p[PARAM_LOCK]) * minf(2 * p[PARAM_DRIVE], 0.5f + p[PARAM_DRIVE]);
  const float pump = firmness * (0.8f + 1.5f * (linear_rate + drag_rate));

  const float stiffness = maxf(linear_rate + 4 * drag_rate, pump);
  const float ease = minf(1, 1.5f / (step * stiffness + 1e-9f));
  set_losses(&c[DAMPING_ARM1], damping, ease);
  set_losses(&c[DRAG_ARM1], drag, ease);

  const float chaos = p[PARAM_CHAOS];
  const float goal = (PUMP_LEAST + PUMP_SPAN * chaos * chaos) * energy_scale(p[PARAM_GRAVITY]);
  c[PUMP_RATE] = pump * ease;
  c[PUMP_ENERGY] = goal * s->body->upright / (float)body->b;
  c[PUMP_PUSH] = 0.5f * firmness * sqrtf(goal);
  return stiffness;
}

static void set_motor(const float *p, float *c) {
  const float drive = p[PARAM_DRIVE], lock = p[PARAM_LOCK];
  const float grip = minf(12 * drive, 4 + 4 * drive) * lock * lock; // K
  c[HALF_SWING] = motor_swing(p[PARAM_CHAOS]) / 2;
  c[HALF_TILT] = p[PARAM_TILT] * (TILT_RADIANS / 2);
  c[GRIP_SPEED] = 2 * grip;
  c[GRIP_ANGLE] = grip * grip;
}

static void set_sync(const float *p, float sync, float formant, float *c) {
  c[SYNC_PULL] = SYNC_PEAK * sync * sync;
  c[SYNC_SPEED] = 1 / formant;
  for (int arm = 0; arm < 2; arm++) {
    const SinCos pose = sync > 0
                            ? sin_cos(p[arm ? PARAM_ANGLE2 : PARAM_ANGLE1] * RADIANS_PER_DEGREE)
                            : (SinCos){0, 1};
    c[POSE_SIN1 + 2 * arm] = (float)pose.sin;
    c[POSE_COS1 + 2 * arm] = (float)pose.cos;
  }
}

// How fast the motion is for its pitch, where the default pendulum at chaos 0.8 is just under 1.
static float liveliness(const CoefficientInputs *s, float sync, float loss) {
  const float *p = s->patch->value, driven = minf(1, 10 * p[PARAM_DRIVE]);
  const float free_swing = 0.75f * sqrtf(maxf(p[PARAM_GRAVITY], 2 * s->launch_energy));
  const float forced = maxf(driven * (0.58f + 0.5f * p[PARAM_CHAOS]), 1.2f * sync);
  const float pumped =
      driven * (1 - p[PARAM_LOCK]) * 1.2f * p[PARAM_CHAOS] * sqrtf(energy_scale(p[PARAM_GRAVITY]));
  const float shape = maxf(1, s->body->fast_mode / DEFAULT_FAST_MODE);
  // Undriven, nothing makes up for RK4's own error, so the step is shorter still. In a chord that
  // is only worth its cost while the true losses are too small to hide the error.
  const float hidden = p[PARAM_MODE] == MODE_POLY ? minf(1, loss / HIDING_LOSS) : 0;
  const float care = mixf(2.5f, 1, maxf(driven, hidden));
  return maxf(maxf(free_swing, forced), pumped) * shape * care * (1 + 3 * p[PARAM_FOLD]);
}

float motion_coefficients(const CoefficientInputs *s, float c[COEFFICIENT_ROWS]) {
  const float *p = s->patch->value, top_speed = s->clock->top_speed;
  const float speed = (float)(TAU * s->pitch / s->clock->rate);
  const float formant = minf(p[PARAM_FORMANT], maxf(1, top_speed / (speed * s->cv_pitch_peak)));
  const float peak_speed = minf(speed * formant * s->cv_pitch_peak, top_speed);
  const float shortest_step = peak_speed / (float)(1 << s->clock->top_oversampling);
  const float sync = maxf(p[PARAM_SYNC], formant_sync(p[PARAM_FORMANT]));

  c[SPEED] = p[PARAM_FREEZE] > 0 ? 0 : speed * formant;
  set_body(s, shortest_step, c);
  const float stiffness = set_losses_and_pump(s, shortest_step, c);
  set_motor(p, c);
  set_sync(p, sync, formant, c);
  return peak_speed * maxf(liveliness(s, sync, stiffness) / CLEAN_STEP, stiffness / 0.7f);
}

void launch_state(const Patch *patch, double state[STATE_SIZE]) {
  state[0] = patch->value[PARAM_ANGLE1] * RADIANS_PER_DEGREE;
  state[1] = patch->value[PARAM_ANGLE2] * RADIANS_PER_DEGREE;
  state[2] = patch->value[PARAM_SPIN1];
  state[3] = patch->value[PARAM_SPIN2];
}

float launch_energy(const Patch *patch, const Body *body, const double state[STATE_SIZE]) {
  Pendulum pendulum = body->pendulum;
  pendulum.g1 *= patch->value[PARAM_GRAVITY];
  pendulum.g2 *= patch->value[PARAM_GRAVITY];
  const double above_rest = pendulum_energy(&pendulum, state) + pendulum.g1 + pendulum.g2;
  return maxf(0, (float)above_rest / body->upright);
}

static void set_pair(LanePool *pool, const Lane *lane, StateRow row, SinCos pair) {
  *pool_state(pool, lane, (int)row) = (float)pair.sin;
  *pool_state(pool, lane, (int)row + 1) = (float)pair.cos;
}

void launch_lane(LanePool *pool, const Lane *lane, const double state[STATE_SIZE]) {
  set_pair(pool, lane, SIN1, sin_cos(state[0]));
  set_pair(pool, lane, SIN2, sin_cos(state[1]));
  *pool_state(pool, lane, OMEGA1) = (float)state[2];
  *pool_state(pool, lane, OMEGA2) = (float)state[3];

  // A motor that began anywhere else would start every note with a yank.
  const double tilt = 2 * pool_value(pool, lane, HALF_TILT);
  const double swing = 2 * pool_value(pool, lane, HALF_SWING);
  const double phase_cos = clampf((float)((state[0] - tilt) / swing), -1, 1);
  set_pair(pool, lane, MOTOR_SIN, (SinCos){sqrt(1 - phase_cos * phase_cos), phase_cos});
  set_pair(pool, lane, GOAL_SIN, sin_cos(tilt + swing * phase_cos));
}
