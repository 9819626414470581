// Focus and Breath: the range between tone and noise.
#include "tests/engine/rig.h"
#include "tests/plugin/dice.h"
#include <stdlib.h>

enum { PERIOD = 120 }; // frames, of the drone below
#define DRONE "mode=Drone, frequency=400,"

static Signal drone(const char *settings, const char *symbol, double value, double chaos) {
  Rig *rig = rig_open(DRONE);
  rig_set(rig, "chaos=%f, %s=%f, %s", chaos, symbol, value, settings);
  rig_run(rig, 0.25);
  return rig_run(rig, 0.3);
}

// The middle one of three takes, since the pendulum has narrow periodic windows.
static double roughness_at(const char *settings, double damping) {
  double r[3];
  for (int n = 0; n < 3; n++)
    r[n] = roughness_db(drone(settings, "damping", damping, 0.8 + 0.05 * n), PERIOD);
  return fmax(fmin(r[0], r[1]), fmin(fmax(r[0], r[1]), r[2]));
}

static int steps_between_noise_and_tone(const char *settings) {
  int between = 0;
  for (int step = 1; step <= 13; step++) {
    const double roughness = roughness_at(settings, step / 20.0);
    between += roughness > -32 && roughness < -5;
  }
  return between;
}

static Rig *playing(double rate, int note, const char *settings, double focus) {
  Rig *rig = rig_open_at(rate, settings);
  rig_set(rig, "focus=%f", focus);
  rig_press(rig, note);
  return rig;
}

static double difference_db(Signal a, Signal b) {
  double sum = 0;
  for (size_t n = 0; n < a.frames; n++) sum += pow(a.x[n] - b.x[n], 2);
  return 10 * log10(sum / (double)a.frames + 1e-30) - level_db(b);
}

static void damping_leads_gradually_from_noise_to_tone(void **unused) {
  (void)unused;
  assert_above(roughness_at("focus=1", 0), -4);
  assert_below(roughness_at("focus=1", 0.8), -60);
  assert_in_range(steps_between_noise_and_tone("focus=0"), 0, 2);
  assert_in_range(steps_between_noise_and_tone("focus=1"), 10, 13);
}

static void it_does_so_on_bodies_that_are_soon_tamed_and_through_the_shapers(void **unused) {
  (void)unused;
  static const char *const others[] = {
      "focus=1, mass_ratio=0.1",           "focus=1, gravity=2",
      "focus=1, length_ratio=2",           "focus=1, drag=0.4",
      "focus=1, fold=0.4, saturation=0.4", "focus=1, twin=1, twin_bloom=0, twin_detune=0"};
  for (size_t n = 0; n < COUNT_OF(others); n++) {
    const int between = steps_between_noise_and_tone(others[n]);
    if (between < 7) fail_msg("%s: %d steps", others[n], between);
  }
}

// Once the first cycles have left the average, the two differ by next to nothing.
static void a_bright_tone_passes_whole_on_every_key_and_at_every_rate(void **unused) {
  (void)unused;
  static const double rates[] = {22050, 44100, 48000, 96000, 192000};
  static const char *const tones[] = {"chaos=0.9, sync=1, bright=1, damping=0.75",
                                      "formant=7.3, chaos=0.2, damping=0.75",
                                      "fold=0.6, damping=0.75"};
  for (int note = 24, n = 0; note <= 108; note += 6, n++) {
    const double rate = rates[n % 5], seconds = fmin(3, 800 / note_hertz(note));
    Signal sound[2];
    for (int focus = 0; focus < 2; focus++) {
      Rig *rig = playing(rate, note, tones[n % 3], focus);
      rig_run(rig, seconds);
      sound[focus] = rig_run(rig, 0.5);
    }
    assert_near(level_db(sound[1]), level_db(sound[0]), 0.2);
    assert_near(cents_off(sound[1], note_hertz(note), 100),
                cents_off(sound[0], note_hertz(note), 100), 0.05);
    for (int harmonic = 1; harmonic * note_hertz(note) < fmin(18000, 0.4 * rate) && harmonic < 40;
         harmonic += 2) {
      const double before = harmonic_db(sound[0], note_hertz(note), harmonic);
      if (before > -45) assert_near(harmonic_db(sound[1], note_hertz(note), harmonic), before, 1);
    }
  }
}

static void it_narrows_the_noise_on_every_key(void **unused) {
  (void)unused;
  for (int note = 24; note <= 108; note += 12) {
    const size_t period = (size_t)lround(RIG_RATE / note_hertz(note));
    Rig *rig = rig_open("mode=Drone, chaos=0.9, damping=0.4, focus=1");
    rig_set(rig, "frequency=%f, octave=1", RIG_RATE / 2.0 / (double)period);
    rig_run(rig, 30 / note_hertz(note));
    assert_between(roughness_db(rig_run(rig, 40 / note_hertz(note)), period), -30, -15);
  }
}

static void the_attack_is_as_without(void **unused) {
  (void)unused;
  for (int note = 36; note <= 96; note += 30) {
    const char *settings = "chaos=0.85, damping=0.7, attack=0.001";
    const double cycle = 1 / note_hertz(note);
    const Signal plain = rig_run(playing(RIG_RATE, note, settings, 0), 10 * cycle),
                 focused = rig_run(playing(RIG_RATE, note, settings, 1), 10 * cycle);
    assert_true(largest_difference(signal_part(plain, 0, cycle), signal_part(focused, 0, cycle)) ==
                0);
    assert_near(level_db(focused), level_db(plain), 1);
  }
}

// A tone has no noise to take away, so whatever Focus changes in it is a smear or a click.
static void it_follows_bends_glides_vibrato_and_the_pitch_cv(void **unused) {
  (void)unused;
  for (int how = 0; how < 4; how++) {
    Signal sound[2];
    for (int focus = 0; focus < 2; focus++) {
      Rig *rig = playing(RIG_RATE, 57,
                         "mode=Mono, glide=0.3, chaos=0.3, damping=0.7, setup_bend_range=12, "
                         "mod1_source=LFO, mod1_target=Pitch",
                         focus);
      rig_run(rig, 2);
      rig_forget(rig);
      if (how == 0) rig_send(rig, 0xE0, 127, 127);
      if (how == 1) rig_press(rig, 88);
      if (how == 2) rig_set(rig, "mod1_amount=0.2");
      for (int n = 0; n < 50; n++) {
        if (how == 3) rig->cv_in[CV_IN_PITCH] = 0.01f * (float)n;
        rig_run(rig, 0.01);
      }
      sound[focus] = rig->left;
    }
    assert_below(difference_db(sound[1], sound[0]),
                 how == 0 ? -35 : -45); // the bend is a leap of an octave
    assert_below(click_db(sound[1]), fmax(-75, click_db(sound[0]) + 3));
  }
}

static void it_comes_and_goes_within_a_note_without_a_click(void **unused) {
  (void)unused;
  Rig *rig = playing(RIG_RATE, 45, "chaos=0.85, damping=0.5, bright=0", 0);
  for (int n = 1; n <= 6; n++) {
    rig_run(rig, 0.15);
    rig_set(rig, "focus=%d", n % 2);
  }
  assert_below(click_db(signal_part(rig->left, 0.05, 1)), -80);
}

static void it_never_silences_a_free_or_undriven_swing(void **unused) {
  (void)unused;
  Dice dice = {3};
  for (int take = 0; take < 80; take++) {
    const double lock = take % 4 ? dice_fraction(&dice) : 0,
                 drive = take % 4 == 1 ? 0 : pow(dice_fraction(&dice), 2);
    const double chaos = dice_fraction(&dice),
                 damping = drive > 0 ? 0.7 * dice_fraction(&dice) : 0.1;
    double level[2];
    for (int focus = 0; focus < 2; focus++) {
      Rig *rig = playing(RIG_RATE, 69, "", focus);
      rig_set(rig, "lock=%f, drive=%f, chaos=%f, damping=%f", lock, drive, chaos, damping);
      rig_run(rig, 0.2);
      level[focus] = level_db(rig_run(rig, 0.1));
    }
    if (lock == 0 || drive == 0) assert_true(level[1] == level[0]);
    assert_above(level[1], level[0] - 10);
  }
}

static void breath_roughens_a_tone_in_even_steps(void **unused) {
  (void)unused;
  assert_below(roughness_db(drone("", "breath", 0, 0.3), PERIOD), -80);
  for (int step = 1; step <= 8; step++) {
    const Signal sound = drone("", "breath", step / 8.0, 0.3);
    assert_near(roughness_db(sound, PERIOD), -46.5 + 5.6 * step, step < 7 ? 2 : 4);
    assert_near(level_db(sound), -23, 1.5);
  }
}

static void breath_is_alike_on_every_key_and_at_every_rate(void **unused) {
  (void)unused;
  static const double rates[] = {22050, 48000, 192000};
  for (size_t n = 0; n < COUNT_OF(rates); n++)
    for (size_t period = 12; period < 1000; period *= 4) {
      Rig *rig = rig_open_at(rates[n], "mode=Drone, breath=0.5, bright=0, octave=2");
      rig_set(rig, "frequency=%f", rates[n] / 4 / (double)period);
      if (rates[n] / (double)period > 8000) continue;
      rig_run(rig, 40 * (double)period / rates[n]);
      assert_near(roughness_db(rig_run(rig, 200 * (double)period / rates[n]), period), -30, 3);
    }
}

static void breath_is_seeded_and_differs_for_each_voice_and_twin(void **unused) {
  (void)unused;
  Signal takes[3];
  for (int n = 0; n < 3; n++) {
    Rig *rig = playing(RIG_RATE, 57, n == 2 ? "breath=0.6, seed=1" : "breath=0.6", 0);
    takes[n] = rig_run(rig, 0.3);
  }
  assert_true(largest_difference(takes[0], takes[1]) == 0);
  assert_above(difference_db(takes[2], takes[0]), -25);

  // Two of one note, and then twins, at rest but for the noise.
  const char *resting =
      "breath=0.6, drive=0, angle1=0, angle2=0, width=0, twin_bloom=0, twin_detune=0";
  Rig *one = playing(RIG_RATE, 69, resting, 0), *two = playing(RIG_RATE, 69, resting, 0),
      *twins = playing(RIG_RATE, 69, resting, 0);
  rig_send(two, 0x91, 69, 100);
  assert_near(level_db(rig_run(two, 1)) - level_db(rig_run(one, 1)), 3, 1);
  rig_set(twins, "twin=1");
  rig_run(twins, 1);
  assert_below(correlation(twins->left, twins->right), 0.4);
}

static void breath_does_not_wind_up_a_frictionless_swing(void **unused) {
  (void)unused;
  Rig *rig = playing(RIG_RATE, 81, "breath=1, drive=0, damping=0, angle1=3, angle2=3", 0);
  rig_run(rig, 4);
  assert_between(level_db(rig_run(rig, 0.5)), -30, -14);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(damping_leads_gradually_from_noise_to_tone),
      cmocka_unit_test(it_does_so_on_bodies_that_are_soon_tamed_and_through_the_shapers),
      cmocka_unit_test(a_bright_tone_passes_whole_on_every_key_and_at_every_rate),
      cmocka_unit_test(it_narrows_the_noise_on_every_key),
      cmocka_unit_test(the_attack_is_as_without),
      cmocka_unit_test(it_follows_bends_glides_vibrato_and_the_pitch_cv),
      cmocka_unit_test(it_comes_and_goes_within_a_note_without_a_click),
      cmocka_unit_test(it_never_silences_a_free_or_undriven_swing),
      cmocka_unit_test(breath_roughens_a_tone_in_even_steps),
      cmocka_unit_test(breath_is_alike_on_every_key_and_at_every_rate),
      cmocka_unit_test(breath_is_seeded_and_differs_for_each_voice_and_twin),
      cmocka_unit_test(breath_does_not_wind_up_a_frictionless_swing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
