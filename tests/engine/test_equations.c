// The plain equations, against trajectories from a symbolic derivation (reference/*.csv: SymPy and
// SciPy's DOP853 at a tolerance of 1e-13) and against what mechanics demands.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/dsp/maths.h"
#include "core/physics/body.h"
#include "tests/engine/rig.h"

static const PendulumSpec LOPSIDED = {1, 0.7, 1, 0.6, 0.8, 0.5, 9.81, {0}, {0}, RODS_RIGID};

static void read_numbers(const char *text, double *numbers, int count) {
  char *end = NULL;
  for (int n = 0; n < count; n++, text = end + 1) numbers[n] = strtod(text, &end);
}

static void read_flag(const char *line, const char *flag, double *numbers, int count) {
  const char *found = strstr(line, flag);
  assert_non_null(found);
  read_numbers(found + strlen(flag), numbers, count);
}

static Pendulum read_pendulum(const char *line) {
  PendulumSpec s = {.rods = strstr(line, "spin-only") ? RODS_SPIN_ONLY : RODS_RIGID};
  read_flag(line, "--length1=", &s.length1, 1);
  read_flag(line, "--length2=", &s.length2, 1);
  read_flag(line, "--mass1=", &s.mass1, 1);
  read_flag(line, "--mass2=", &s.mass2, 1);
  read_flag(line, "--rod-mass1=", &s.rod_mass1, 1);
  read_flag(line, "--rod-mass2=", &s.rod_mass2, 1);
  read_flag(line, "--gravity=", &s.gravity, 1);
  read_flag(line, "--linear-drag=", s.linear_drag, PART_COUNT);
  read_flag(line, "--quadratic-drag=", s.quadratic_drag, PART_COUNT);
  return pendulum_make(&s);
}

static void advance(const Pendulum *p, Slope *form, double *state, int steps, double step) {
  if (form == pendulum_hamiltonian) pendulum_to_momenta(p, state);
  for (int n = 0; n < steps; n++) rk4_step(form, p, 0, step, state);
  if (form == pendulum_hamiltonian) pendulum_to_speeds(p, state);
}

static void follow_reference(const char *name, Slope *form) {
  char line[1024];
  snprintf(line, sizeof line, "tests/engine/reference/%s.csv", name);
  FILE *file = fopen(line, "r");
  assert_non_null(file);
  assert_non_null(fgets(line, sizeof line, file));
  const Pendulum p = read_pendulum(line);
  assert_non_null(fgets(line, sizeof line, file));
  double state[STATE_SIZE], row[12];
  int rows = 0;
  while (fgets(line, sizeof line, file)) {
    read_numbers(line, row, 12);
    if (rows++ == 0)
      memcpy(state, row + 1, sizeof state);
    else
      advance(&p, form, state, 200, 0.00025);
    for (int i = 0; i < STATE_SIZE; i++) assert_near(state[i], row[1 + i], 1e-7);
    assert_near(pendulum_bobs(&p, state).x2, row[9], 1e-8);
    assert_near(pendulum_bobs(&p, state).y2, row[10], 1e-8);
    assert_near(pendulum_energy(&p, state), row[11], 1e-8);
  }
  fclose(file);
  assert_int_equal(rows, 81);
}

static void both_forms_follow_the_reference(void **unused) {
  (void)unused;
  static const char *const names[] = {"small-swing", "frictionless-chaos", "massive-rods",
                                      "bare-rods",   "all-drags",          "spin-only-rods",
                                      "weightless"};
  for (size_t n = 0; n < COUNT_OF(names); n++) {
    follow_reference(names[n], pendulum_lagrangian);
    follow_reference(names[n], pendulum_hamiltonian);
  }
}

static void energy_is_kept_without_drag(void **unused) {
  (void)unused;
  const Pendulum p = pendulum_make(&LOPSIDED);
  double state[STATE_SIZE] = {2, 2.5, 0, 1};
  const double before = pendulum_energy(&p, state);
  advance(&p, pendulum_lagrangian, state, 80000, 0.00025);
  assert_near(pendulum_energy(&p, state), before, 1e-8);
}

static void each_drag_alone_only_takes_energy(void **unused) {
  (void)unused;
  for (int term = 0; term < 2 * PART_COUNT; term++) {
    PendulumSpec spec = LOPSIDED;
    (term < PART_COUNT ? spec.linear_drag : spec.quadratic_drag)[term % PART_COUNT] = 0.1;
    const Pendulum p = pendulum_make(&spec);
    double state[STATE_SIZE] = {2, 2.5, 0, 1}, energy = pendulum_energy(&p, state);
    const double first = energy;
    for (int n = 0; n < 10000; n++) {
      advance(&p, pendulum_lagrangian, state, 1, 0.0005);
      assert_below(pendulum_energy(&p, state), energy + 1e-10);
      energy = pendulum_energy(&p, state);
    }
    assert_below(energy, first - 0.1);
  }
}

static double error_with(int steps) {
  const Pendulum p = pendulum_make(&LOPSIDED);
  double coarse[STATE_SIZE] = {1, 0.5, 0, 0}, fine[STATE_SIZE] = {1, 0.5, 0, 0}, sum = 0;
  advance(&p, pendulum_lagrangian, coarse, steps, 1.0 / steps);
  advance(&p, pendulum_lagrangian, fine, 20000, 1.0 / 20000);
  for (int i = 0; i < STATE_SIZE; i++) sum += fabs(coarse[i] - fine[i]);
  return sum;
}

static void convergence_is_of_fourth_order(void **unused) {
  (void)unused;
  assert_near(log2(error_with(400) / error_with(800)), 4, 0.15);
}

// Equal point masses on equal arms have modes in the ratio 1 + sqrt 2, with arm 2 at +-sqrt 2 times
// arm 1's angle.
static void both_normal_modes_sound_at_their_frequencies(void **unused) {
  (void)unused;
  for (int sign = -1; sign <= 1; sign += 2) {
    Rig *rig = rig_open("mode=Drone, frequency=200, drive=0, damping=0, angle1=0.5");
    rig_set(rig, "angle2=%f", sign * 0.5 * M_SQRT2);
    const double hertz = sign > 0 ? 200 : 200 * (1 + M_SQRT2);
    const Signal sound = rig_settled(rig);
    assert_near(cents_off(sound, hertz, 2400), 0, 0.5);
    assert_above(harmonic_db(sound, hertz, 1), -0.01);
  }
}

static void every_body_has_its_slow_mode_at_the_pitch(void **unused) {
  (void)unused;
  static const char *const bodies[] = {"length_ratio=4, mass_ratio=0.1",
                                       "length_ratio=0.25, mass_ratio=10",
                                       "rod_mass1=2, rod_mass2=1", "rod_mass2=2, rods=Spin only"};
  for (size_t n = 0; n < COUNT_OF(bodies); n++) {
    Rig *rig =
        rig_open("mode=Drone, frequency=200, drive=0, damping=0, angle1=1, angle2=1, bright=0");
    rig_set(rig, "%s", bodies[n]);
    assert_near(cents_off(rig_settled(rig), 200, 100), 0, 0.5);
  }
}

static void own_functions_agree_with_libm(void **unused) {
  (void)unused;
  for (int n = -5000; n <= 5000; n++) {
    const double angle = n * fabs(n * 0.0371);
    assert_near(sin_cos(angle).sin, sin(angle), 3e-16);
    assert_near(sin_cos(angle).cos, cos(angle), 3e-16);
    const float x = (float)n * 0.0173f, power = exp2_of(x);
    assert_near(power / exp2((double)x), 1, 1e-7);
    assert_near(log2_of(power), log2((double)power), 1e-7 * (1 + fabsf(x)));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(both_forms_follow_the_reference),
      cmocka_unit_test(energy_is_kept_without_drag),
      cmocka_unit_test(each_drag_alone_only_takes_energy),
      cmocka_unit_test(convergence_is_of_fourth_order),
      cmocka_unit_test(both_normal_modes_sound_at_their_frequencies),
      cmocka_unit_test(every_body_has_its_slow_mode_at_the_pitch),
      cmocka_unit_test(own_functions_agree_with_libm),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
