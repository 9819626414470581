// What the presets of 1.2.0 promise to a player, and that every pitched preset is in tune.
// tests/release holds their sound.
#include <string.h>

#include "core/dsp/maths.h"
#include "core/physics/pendulum.h"
#include "tests/bank/player.h"
#include "tests/engine/rig.h"

static Rig *playing(const Preset *preset, int note, int velocity) {
  Rig *rig = rig_open("");
  engine_set_patch(rig->engine, &preset->patch);
  rig_send(rig, 0x90, note, velocity);
  return rig;
}

static void presets_are_level_matched_across_the_keys(void **unused) {
  (void)unused;
  EACH_PRESET(p) {
    if (!is_released(p) || in_bank(p, "Modulator")) continue;
    const int tenths = p->patch.value[PARAM_ATTACK] < 0.05f ? 6 : 25;
    const uint8_t highest = p->patch.value[PARAM_MODE] == MODE_DRONE ? 45 : 69; // it ignores keys
    for (uint8_t note = 45; note <= highest; note += 12) {
      const Phrase phrase = {{note}, 100, .rate = RIG_RATE, .seconds = tenths / 10.0, .held = 1};
      const Recording heard = play(&p->patch, phrase);
      double loudest = -INFINITY;
      for (int n = 0; n < tenths; n++)
        loudest = fmax(loudest, level_db(signal_part(heard.left, n / 10.0, (n + 1) / 10.0)));
      if (fabs(loudest + 22.5) > 5)
        fail_msg("%s reaches %.1f dB on note %d", p->name, loudest, note);
      assert_below(peak_of(heard.left), 0.7);
    }
  }
}

static void pitched_presets_are_in_tune(void **unused) {
  (void)unused;
  EACH_PRESET(p) {
    if (!in_bank(p, "Init Bass Lead Keys Pluck")) continue;
    const double hertz = note_hertz(57 + 12 * p->patch.value[PARAM_OCTAVE]);
    Rig *rig = playing(p, 57, 100);
    rig_set(rig, "scatter=0, chorus_mix=0, delay_mix=0, reverb_mix=0"); // these blur it on purpose
    const double cents = cents_off(signal_part(rig_run(rig, 0.8), 0.1, 0.8), hertz, 100);
    if (fabs(cents) > 3 + p->patch.value[PARAM_TWIN_DETUNE] / 3)
      fail_msg("%s is %.1f cents off", p->name, cents);
  }
}

static void playable_presets_answer_velocity_wheel_and_pressure(void **unused) {
  (void)unused;
  static const uint8_t gestures[][3] = {{0x90, 57, 40}, {0xB0, 1, 127}, {0xD0, 127, 0}};
  EACH_PRESET(p) {
    if (!is_released(p) || in_bank(p, "Init Drone Modulator")) continue;
    const Signal plain = rig_run(playing(p, 57, 100), 0.5);
    for (size_t n = 0; n < COUNT_OF(gestures); n++) {
      Rig *rig = playing(p, 57, n == 0 ? 0 : 100);
      engine_midi(rig->engine, gestures[n], 3);
      if (largest_difference(rig_run(rig, 0.5), plain) < peak_of(plain) / 10)
        fail_msg("%s ignores message %X", p->name, gestures[n][0]);
    }
  }
}

static void hints_warn_of_silence(void **unused) {
  (void)unused;
  EACH_PRESET(p) {
    if (in_bank(p, "Modulator")) assert_non_null(strstr(p->hint, "needs Swipple CV, or CC out"));
    if (strcmp(p->name, "Kick") == 0 || strcmp(p->name, "Hi-Hat") == 0)
      assert_non_null(strstr(p->hint, "Pressure mutes it"));
  }
}

static void two_bare_rods_move_as_bare_rods_do(void **unused) {
  (void)unused;
  const Preset *preset = factory_presets;
  while (strcmp(preset->name, "Two Bare Rods") != 0) preset++;
  Rig *rig = playing(preset, 57, 100);
  rig_run(rig, 2.6);

  Pendulum rods = pendulum_make(
      &(PendulumSpec){.length1 = 1, .length2 = 1, .rod_mass1 = 1, .rod_mass2 = 1, .gravity = 1});
  const double radians_a_second =
      TAU * preset->patch.value[PARAM_FREQUENCY] / sqrt(pendulum_modes(&rods).slow);
  double state[STATE_SIZE] = {PI / 2, PI / 2, 0, 0};
  for (int n = 0; n < 2500; n++)
    rk4_step(pendulum_lagrangian, &rods, 0, radians_a_second / 1000, state);
  const Signal *cv = rig->cv;
  const size_t at = RIG_RATE * 5 / 2;
  const double arm2 =
      atan2f(cv[CV_OUT_X2].x[at] - cv[CV_OUT_X1].x[at], cv[CV_OUT_Y1].x[at] - cv[CV_OUT_Y2].x[at]);
  assert_near(remainder(arm2 - state[1], TAU), 0, 1e-4);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(presets_are_level_matched_across_the_keys),
      cmocka_unit_test(pitched_presets_are_in_tune),
      cmocka_unit_test(playable_presets_answer_velocity_wheel_and_pressure),
      cmocka_unit_test(hints_warn_of_silence),
      cmocka_unit_test(two_bare_rods_move_as_bare_rods_do),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
