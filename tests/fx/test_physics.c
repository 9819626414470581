// The effect is a shaken double pendulum: against a symbolic reference, the linear response and the
// plain equations, and with little aliasing.
#include <complex.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/physics/body.h"
#include "tests/fx/insert.h"

// The pickup hears just the sideways position of bob 2.
#define BARE "bob=1, bright=0, width=0, rotation=0, "

typedef struct {
  Pendulum pendulum;
  double sideways, upward;                          // the peaks of the pivot's acceleration
  double sideways_speed, upward_speed, upward_lead; // of those sines, in radians
} Shaken;

static void shaken_slope(const void *system, double time, const double state[STATE_SIZE],
                         double slope[STATE_SIZE]) {
  const Shaken *s = system;
  pendulum_lagrangian(&s->pendulum, time, state, slope);
  pendulum_shake(&s->pendulum, s->sideways * sin(s->sideways_speed * time),
                 s->upward * sin(s->upward_speed * time + s->upward_lead), state, slope);
}

// The file comes from SymPy, given only the places of the four parts under a pivot at
// (0.3 sin 5t, 0.2 cos 7t), and from SciPy's DOP853 at a tolerance of 1e-13.
static void the_plain_equations_follow_the_symbolic_reference(void **unused) {
  (void)unused;
  enum { STEPS = 400, ROWS = 31 };
  const PendulumSpec spec = {1, 0.7, 1, 0.6, 0.8, 0.5, 9.81, {0}, {0}, RODS_RIGID};
  const Shaken shaken = {pendulum_make(&spec), -0.3 * 25, -0.2 * 49, 5, 7, M_PI / 2};
  FILE *file = fopen("tests/fx/shaken-pivot.csv", "r");
  char line[256];
  assert_true(file && fgets(line, sizeof line, file));
  double state[STATE_SIZE] = {0.4, -0.9, 0, 1};
  for (int row = 0; row < ROWS; row++) {
    char *next = fgets(line, sizeof line, file);
    assert_non_null(next);
    const double time = strtod(next, &next);
    for (int n = 0; n < STATE_SIZE; n++) {
      const double expected = strtod(next + 1, &next);
      assert_near(state[n], expected, 1e-7);
    }
    for (int n = 0; n < STEPS; n++)
      rk4_step(shaken_slope, &shaken, time + 0.1 * n / STEPS, 0.1 / STEPS, state);
  }
  fclose(file);
}

// Each bob of the default body is half its mass, and takes half of a drag of 4 Damping^3.
static double drag_of(double damping) { return 2 * pow(damping, 3); }

// The DC blocker after the pickups has its corner at a twelfth of the pitch.
static double blocker_db(double ratio) { return -10 * log10(1 + pow(12 * ratio, -2)); }

// The default body has modes at 1 and 1 + sqrt 2 times the pitch, whose arms swing as 1 to sqrt 2
// and as 1 to -sqrt 2. Its drag is in proportion to its mass, so each is a resonator of its own.
static double linear_response_db(double ratio, double damping) {
  const double complex rest = 2 * I * ratio * drag_of(damping) - ratio * ratio;
  const double fast = 1 + M_SQRT2;
  return 20 * log10(cabs(fast / (1 + rest) - 1 / fast / (fast * fast + rest))) + blocker_db(ratio);
}

static void shaken_gently_it_has_the_linear_response(void **uri) {
  static const double RATIOS[] = {1, 0.3, 0.7, 1.4, 2.1, 2.414, 2.9, 5, 11, 37};
  static const double DAMPINGS[] = {0.3, 0.7};
  enum { PITCH = 300 };
  for (size_t d = 0; d < COUNT_OF(DAMPINGS); d++) {
    Signal input = blank(1, NULL);
    for (size_t n = 0; n < COUNT_OF(RATIOS); n++)
      input = summed(input, tone(PITCH * RATIOS[n], 0.05, 1));
    Insert *insert = insert_open(*uri, BARE "shake=-30, shake_angle=0, frequency=%d, damping=%g",
                                 PITCH, DAMPINGS[d]);
    const Signal output = signal_part(insert_play(insert, input), 0.4, 1);
    const double gain = line_db(output, PITCH) - linear_response_db(1, DAMPINGS[d]);
    for (size_t n = 1; n < COUNT_OF(RATIOS); n++) {
      const double found = line_db(output, PITCH * RATIOS[n]) - gain;
      assert_near(found, linear_response_db(RATIOS[n], DAMPINGS[d]), 0.1);
    }
  }
}

// The harmonics depend on how hard and which way the pivot is shaken, and not on the leveller.
static void shaken_hard_it_has_the_harmonics_of_the_plain_equations(void **uri) {
  enum { PITCH = 200, HERTZ = 120, STEPS = 4, SHAKE_DB = 8, DEGREES = 30 };
  const double damping = 0.7, peak = 0.25, step = 2 * M_PI * PITCH / HOST_RATE / STEPS;
  const Patch patch = patch_default();
  Body body = {0};
  body_update(&body, &patch);
  PendulumSpec *spec = &body.pendulum.spec;
  spec->linear_drag[PART_BOB1] = spec->linear_drag[PART_BOB2] = drag_of(damping);
  const double push = spec->gravity * peak * pow(10, SHAKE_DB / 20.0), speed = 1.0 * HERTZ / PITCH;
  const Shaken shaken = {body.pendulum,
                         push * cos(DEGREES * M_PI / 180),
                         push * sin(DEGREES * M_PI / 180),
                         speed,
                         speed,
                         0};
  float *x;
  const Signal plain = signal_part(blank(1, &x), 0.5, 1);
  double state[STATE_SIZE] = {0};
  for (int n = 0; n < HOST_RATE * STEPS; n++) {
    rk4_step(shaken_slope, &shaken, n * step, step, state);
    x[n / STEPS] = (float)pendulum_bobs(&body.pendulum, state).x2;
  }

  Insert *insert = insert_open(*uri, BARE "frequency=%d, damping=%g, shake=%d, shake_angle=%d",
                               PITCH, damping, SHAKE_DB, DEGREES);
  const Signal output = signal_part(insert_play(insert, tone(HERTZ, peak, 1)), 0.5, 1);
  for (int n = 2; n <= 5; n++) {
    const double found = line_db(output, n * HERTZ) - line_db(output, HERTZ);
    const double expected = line_db(plain, n * HERTZ) - line_db(plain, HERTZ);
    assert_above(expected, -70);
    assert_near(found, expected + blocker_db(n * speed) - blocker_db(speed), 0.2);
  }
}

// At full Damping the swing repeats with the input, so all between its harmonics is aliasing.
static void a_loud_sine_leaves_little_aliasing(void **unused) {
  (void)unused;
  static const double INPUTS[] = {441, 1013, 3011, 7013, 11003, 15013, 19001};
  static const int PITCHES[] = {220, 1200, 4000};
  double worst = -INFINITY;
  for (size_t p = 0; p < COUNT_OF(PITCHES); p++)
    for (size_t n = 0; n < COUNT_OF(INPUTS); n++) {
      Insert *insert = insert_open(SWIPPLE_FX_URI, "damping=1, shake=10, frequency=%d", PITCHES[p]);
      const Signal output = insert_play(insert, tone(INPUTS[n], 0.5, 1));
      worst = fmax(worst, between_harmonics_db(signal_part(output, 0.7, 1), INPUTS[n]));
    }
  print_message("aliasing: %.1f dB at worst\n", worst);
  assert_below(worst, -75);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_plain_equations_follow_the_symbolic_reference),
      FOR_BOTH_EFFECTS(shaken_gently_it_has_the_linear_response),
      FOR_BOTH_EFFECTS(shaken_hard_it_has_the_harmonics_of_the_plain_equations),
      cmocka_unit_test(a_loud_sine_leaves_little_aliasing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
