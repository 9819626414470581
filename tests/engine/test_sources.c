// The second LFO, the third envelope, macros and energy, and targets that are times, rates or
// shared.
#include "tests/engine/listening.h"

// A source runs only while a slot reads it. Tilt changes neither the pitch nor the timing.
#define READ_BACK "mod12_target=Tilt, mod12_amount=0.5,"

static const Snapshot *after(Rig *rig, double seconds) {
  static Snapshot seen;
  engine_watch(rig->engine, true);
  rig_run(rig, seconds);
  assert_true(engine_take_snapshot(rig->engine, &seen));
  return &seen;
}

static double source_after(Rig *rig, ModSource source, double seconds) {
  return after(rig, seconds)->sources[source];
}

static void the_second_lfo_runs_free_restarts_or_runs_once(void **unused) {
  (void)unused;
  static const double EXPECTED[][2] = {
      [LFO2_FREE] = {0, 0.5}, [LFO2_RESTART] = {-0.5, 0}, [LFO2_ONCE] = {-0.5, 1}};
  for (int mode = 0; mode < 3; mode++) {
    Rig *rig = holding(READ_BACK "mod12_source=LFO 2, lfo2_shape=Ramp up", 50);
    rig_set(rig, "lfo2_mode=%d", mode);
    rig_run(rig, 0.25);
    rig_press(rig, 60);
    assert_near(source_after(rig, SOURCE_LFO2, 0.25), EXPECTED[mode][0], 0.01);
    assert_near(source_after(rig, SOURCE_LFO2, 1.25), EXPECTED[mode][1], 0.01);
  }
}

static void its_sine_is_a_sine(void **unused) {
  (void)unused;
  Rig *rig = holding(READ_BACK "mod12_source=LFO 2, lfo2_rate=0.25", 50);
  for (int step = 1; step <= 40; step++)
    assert_near(source_after(rig, SOURCE_LFO2, 0.1), sin(2 * M_PI * 0.25 * (step * 0.1 - 0.0012)),
                0.001);
}

static void run_once_it_is_a_riser_over_the_hosts_bars(void **unused) {
  (void)unused;
  Rig *rig = rig_open(READ_BACK
                      "mod12_source=LFO 2, lfo2_shape=Ramp up, lfo2_mode=Once, lfo2_sync=16 bars");
  engine_set_transport(rig->engine, (Transport){true, 720, .beat = 5, .bar_length = 3});
  rig_press(rig, 50);
  assert_near(source_after(rig, SOURCE_LFO2, 3), 0.5, 0.002);
  assert_near(source_after(rig, SOURCE_LFO2, 1.1), 1, 0);
}

static void each_note_has_its_own_lfo_rate(void **unused) {
  (void)unused;
  // A quarter of this knob's travel is a factor of 4000^(1/4).
  Rig *rig = rig_open(READ_BACK "mod12_source=LFO 2, lfo2_shape=Ramp up, lfo2_rate=0.1,"
                                "mod1_source=Key, mod1_target=LFO 2 rate, mod1_amount=0.5");
  rig_press(rig, 60);
  assert_near(source_after(rig, SOURCE_LFO2, 1), -0.8, 0.005);
  rig_press(rig, 84);
  assert_near(source_after(rig, SOURCE_LFO2, 1), -1 + 0.2 * pow(4000, 0.25), 0.005);
}

static void the_third_envelope_has_its_own_stages(void **unused) {
  (void)unused;
  Rig *rig = holding(READ_BACK "mod12_source=Envelope 3, env3_attack=0.4, env3_decay=0.1,"
                               "env3_sustain=0.3, env3_release=0.5, release=5",
                     50);
  assert_near(source_after(rig, SOURCE_ENVELOPE3, 0.2), 0.75, 0.005);
  assert_near(source_after(rig, SOURCE_ENVELOPE3, 0.4), 0.3, 1e-5);
  rig_lift(rig, 50);
  assert_between(source_after(rig, SOURCE_ENVELOPE3, 0.1), 0.05, 0.15);
  assert_near(source_after(rig, SOURCE_ENVELOPE3, 0.45), 0, 0);
}

static void energy_falls_with_a_pluck(void **unused) {
  (void)unused;
  Rig *rig = holding(READ_BACK "mod12_source=Energy, drive=0, damping=0.2, angle1=120", 50);
  const double early = source_after(rig, SOURCE_ENERGY, 0.04);
  assert_above(early, 0.2);
  assert_between(source_after(rig, SOURCE_ENERGY, 0.5), 0, early / 4);
}

static void velocity_can_shorten_each_notes_attack(void **unused) {
  (void)unused;
  for (int velocity = 127; velocity > 0; velocity -= 64) {
    Rig *rig =
        rig_open("attack=1, mod1_source=Velocity, mod1_target=Amp attack, mod1_amount=-0.25");
    rig_send(rig, 0x90, 50, velocity);
    const double attack = pow(10, -velocity / 127.0);
    assert_near(after(rig, attack / 2)->amp_envelope, 0.75, 0.01);
  }
}

static void one_macro_turns_several_knobs_smoothly(void **unused) {
  (void)unused;
  Rig *rig = holding(SINE "attack=0.05, mod7_source=Macro 3, mod7_target=Level, mod7_amount=-0.5,"
                          "mod8_source=Macro 3, mod8_target=Pitch, mod8_amount=0.5",
                     45);
  const double before = level_db(rig_settled(rig));
  rig_set(rig, "macro3=1");
  const Signal sound = rig_settled(rig);
  assert_near(level_db(sound), before - 6, 0.2);
  assert_near(cents_from(sound, 57), 0, 0.1);
  assert_below(click_db(rig->left), -75);
}

static double sway_hertz(Rig *rig) {
  rig_run(rig, 2);
  rig_forget(rig);
  rig_run(rig, 3);
  return 4 * exp2(cents_off(rig->cv[CV_OUT_SWAY_X], 4, 2400) / 1200);
}

static void a_shared_target_follows_the_newest_voice_and_needs_none(void **unused) {
  (void)unused;
  // An eighth of this knob's travel is a factor of 2000^(1/8).
  const double factor = pow(2000, 0.125);
  Rig *rig = rig_open("sway_chaos=0, sway_rate=4, mod1_source=Key, mod1_target=Sway rate,"
                      "mod1_amount=0.25, mod2_source=Macro 1, mod2_target=Sway rate,"
                      "mod2_amount=0.125, macro1=1");
  assert_near(sway_hertz(rig), 4 * factor, 0.05);
  rig_set(rig, "macro1=0");
  rig_press(rig, 84);
  assert_near(sway_hertz(rig), 4 * factor, 0.05);
  rig_press(rig, 60);
  assert_near(sway_hertz(rig), 4, 0.05);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_second_lfo_runs_free_restarts_or_runs_once),
      cmocka_unit_test(its_sine_is_a_sine),
      cmocka_unit_test(run_once_it_is_a_riser_over_the_hosts_bars),
      cmocka_unit_test(each_note_has_its_own_lfo_rate),
      cmocka_unit_test(the_third_envelope_has_its_own_stages),
      cmocka_unit_test(energy_falls_with_a_pluck),
      cmocka_unit_test(velocity_can_shorten_each_notes_attack),
      cmocka_unit_test(one_macro_turns_several_knobs_smoothly),
      cmocka_unit_test(a_shared_target_follows_the_newest_voice_and_needs_none),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
