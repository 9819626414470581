// usage: judge_exports FOLDER PATTERN
// Measures what the Lua scripts had Ardour export into FOLDER. PATTERN chooses among the tests.
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>
#include <sndfile.h>

#include "tests/engine/measure.h"

enum { RATE = 48000, MAX_FRAMES = 4 * RATE, LEFT = 0, RIGHT = 1 };
#define DRONE_HERTZ 220

static const char *folder;

// Valid until the next call but one.
static Signal exported(const char *name, int channel) {
  static float frames[MAX_FRAMES][2], kept[2][MAX_FRAMES];
  static unsigned turn;
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s.wav", folder, name);
  SF_INFO info = {0};
  SNDFILE *file = sf_open(path, SFM_READ, &info);
  if (!file) fail_msg("%s: %s", path, sf_strerror(NULL));
  assert_true(info.channels == 2 && info.samplerate == RATE);
  const size_t count = (size_t)sf_readf_float(file, frames[0], MAX_FRAMES);
  sf_close(file);
  float *samples = kept[turn++ % 2];
  for (size_t i = 0; i < count; i++) samples[i] = frames[i][channel];
  return (Signal){samples, count, RATE};
}

static void expect(const char *what, double value, double low, double high) {
  print_message("%s: %.3g\n", what, value);
  if (!(value >= low && value <= high)) fail_msg("not within %g to %g", low, high);
}

static void piece_has_its_notes_in_time_and_in_tune(void **state) {
  (void)state;
  static const int NOTES[] = {60, 64, 67};
  const Signal keys = exported("first", RIGHT);
  expect("peak before the first note", peak_of(signal_part(keys, 0.1, 0.5)), 0, 1e-6);
  expect("peak in its first 5 ms", peak_of(signal_part(keys, 0.5, 0.505)), 1e-3, 1);
  for (int i = 0; i < 3; i++) {
    const Signal note = signal_part(keys, i + 0.6, i + 1.0);
    expect("level, dB", level_db(note), -35, -10);
    expect("cents off", cents_off(note, note_hertz(NOTES[i]), 100), -5, 5);
  }
}

static void piece_has_its_chaos_tamed_by_automated_damping(void **state) {
  (void)state;
  const Signal drone = exported("first", LEFT), tamed = signal_part(drone, 2.3, 3);
  expect("noise without damping, dB", between_harmonics_db(signal_part(drone, 0.3, 1), DRONE_HERTZ),
         -15, 0);
  expect("noise at full damping, dB", between_harmonics_db(tamed, DRONE_HERTZ), -INFINITY, -40);
  expect("level there, dB", level_db(tamed), -45, -10);
  expect("cents off", cents_off(tamed, DRONE_HERTZ, 100), -1, 1);
}

// What was sounding before the export fades out over its first milliseconds.
static void assert_nulls_with_the_first(const char *name) {
  for (int channel = LEFT; channel <= RIGHT; channel++) {
    const Signal first = signal_part(exported("first", channel), 0.02, 4);
    const Signal other = signal_part(exported(name, channel), 0.02, 4);
    assert_int_equal(first.frames, other.frames);
    expect("largest difference", largest_difference(first, other), 0, 0);
  }
}

static void a_second_export_is_the_same(void **state) {
  (void)state;
  assert_nulls_with_the_first("again");
}

static void a_reopened_project_is_the_same(void **state) {
  (void)state;
  assert_nulls_with_the_first("reopened");
}

static void controllers_bend_the_following_plugin(void **state) {
  (void)state;
  const Signal steady = signal_part(exported("without_cc", LEFT), 0.5, 2);
  const Signal bent = signal_part(exported("with_cc", LEFT), 0.5, 2);
  expect("level with CC out, dB", level_db(bent), -35, -10);
  expect("share at the pitch without it, dB", harmonic_db(steady, DRONE_HERTZ, 1), -3, 0);
  expect("share at the pitch with it, dB", harmonic_db(bent, DRONE_HERTZ, 1), -INFINITY, -15);
  // One steady note would have its power in one line.
  const double strongest = DRONE_HERTZ * exp2(cents_off(bent, DRONE_HERTZ, 1200) / 1200);
  expect("share in the strongest line, dB", harmonic_db(bent, strongest, 1), -INFINITY, -3);
}

int main(int argc, char **argv) {
  if (argc != 3) return EXIT_FAILURE;
  folder = argv[1];
  cmocka_set_test_filter(argv[2]);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(piece_has_its_notes_in_time_and_in_tune),
      cmocka_unit_test(piece_has_its_chaos_tamed_by_automated_damping),
      cmocka_unit_test(a_second_export_is_the_same),
      cmocka_unit_test(a_reopened_project_is_the_same),
      cmocka_unit_test(controllers_bend_the_following_plugin)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
