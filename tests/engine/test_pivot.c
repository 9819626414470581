// The term for an accelerated pivot: in the plain equations, and in the kernel.
#include "core/voice/motion_coefficients.h"
#include "tests/engine/rig.h"
#include "tests/plugin/dice.h"

#define LANES 4
#include "core/kernel/motion.h"

static double dice_signed(Dice *dice, double reach) {
  return reach * (2 * dice_fraction(dice) - 1);
}

static Patch random_body(Dice *dice) {
  static const ParamId ids[] = {PARAM_LENGTH_RATIO, PARAM_MASS_RATIO, PARAM_ROD_MASS1,
                                PARAM_ROD_MASS2, PARAM_RODS};
  Patch patch = patch_default();
  for (size_t n = 0; n < COUNT_OF(ids); n++)
    patch.value[ids[n]] = param_from_normalised(ids[n], dice_fraction(dice));
  patch.value[PARAM_DRIVE] = patch.value[PARAM_DAMPING] = 0;
  return patch;
}

// The plain equations without the term are held to the symbolic reference. By the principle of
// equivalence they give the term too, with gravity turned and scaled.
static void an_accelerated_pivot_is_gravity_from_another_side(void **unused) {
  (void)unused;
  Dice dice = {7};
  for (int take = 0; take < 200; take++) {
    const Patch patch = random_body(&dice);
    Body body;
    body_update(&body, &patch);
    const double g = body.pendulum.spec.gravity, sideways = dice_signed(&dice, 3 * g),
                 upward = dice_signed(&dice, 3 * g);
    double state[STATE_SIZE], shaken[STATE_SIZE], turned[STATE_SIZE];
    for (int n = 0; n < STATE_SIZE; n++) state[n] = dice_signed(&dice, 3);
    pendulum_lagrangian(&body.pendulum, 0, state, shaken);
    pendulum_shake(&body.pendulum, sideways, upward, state, shaken);

    PendulumSpec spec = body.pendulum.spec;
    spec.gravity = hypot(sideways, g + upward);
    const Pendulum leaning = pendulum_make(&spec);
    for (int arm = 0; arm < 2; arm++) state[arm] += atan2(sideways, g + upward);
    pendulum_lagrangian(&leaning, 0, state, turned);
    for (int n = 0; n < STATE_SIZE; n++) assert_near(shaken[n], turned[n], 1e-10);
  }
}

static void the_kernel_has_the_same_term(void **unused) {
  (void)unused;
  static Pack pack;
  const Clock clock = clock_make(RIG_RATE);
  Dice dice = {8};
  for (int take = 0; take < 200; take++) {
    const Patch patch = random_body(&dice);
    Body body;
    body_update(&body, &patch);
    float c[COEFFICIENT_ROWS] = {0};
    motion_coefficients(
        &(CoefficientInputs){&clock, &patch, &body, 110, 1, 1, 0, OVERSAMPLINGS - 1}, c);
    for (int row = 0; row < COEFFICIENT_ROWS; row++) *(Lanes *)pack.value[row] = all(c[row]);
    const float sideways = (float)dice_signed(&dice, 3), upward = (float)dice_signed(&dice, 3);
    double state[STATE_SIZE], plain[STATE_SIZE];
    for (int n = 0; n < STATE_SIZE; n++) state[n] = dice_signed(&dice, 3);
    pendulum_lagrangian(&body.pendulum, 0, state, plain);
    pendulum_shake(&body.pendulum, sideways * body.pendulum.spec.gravity,
                   upward * body.pendulum.spec.gravity, state, plain);

    const Motion now = {all((float)sin(state[0])), all((float)cos(state[0])),
                        all((float)sin(state[1])), all((float)cos(state[1])),
                        all((float)state[2]),      all((float)state[3])};
    const Rows rows = rows_of(&(KernelJob){.pack = {&pack}}, 0, FEATURE_BREATH);
    const Motion k = slope(rows, now, (Forcing){.pivot = {all(sideways), all(upward)}}, all(100));
    const double margin = 1e-5 * (10 + fabs(plain[2]) + fabs(plain[3]));
    assert_near(k.omega1[0], plain[2], margin);
    assert_near(k.omega2[0], plain[3], margin);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_accelerated_pivot_is_gravity_from_another_side),
      cmocka_unit_test(the_kernel_has_the_same_term),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
