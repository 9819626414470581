// Drive, chaos, lock and damping, the level, and the control voltages.
#include "tests/engine/rig.h"

#define DRONE "mode=Drone, frequency=220,"

static Signal drone(const char *symbol, double value, const char *others) {
  Rig *rig = rig_open(DRONE);
  rig_set(rig, "%s=%f, %s", symbol, value, others);
  return rig_settled(rig);
}

static double stereo_db(const Rig *rig, double from) {
  return 10 * log10((pow(10, level_db(signal_part(rig->left, from, INFINITY)) / 10) +
                     pow(10, level_db(signal_part(rig->right, from, INFINITY)) / 10)) /
                    2);
}

static void chaos_leads_from_a_sine_through_tones_to_chaos(void **unused) {
  (void)unused;
  assert_above(harmonic_db(drone("chaos", 0, "bright=0"), 220, 1), -0.01);
  const Signal rich = drone("chaos", 0.35, "");
  assert_above(harmonic_db(rich, 220, 3), -12);
  assert_below(between_harmonics_db(rich, 220), -90);
  for (int step = 7; step <= 10; step++) {
    const Signal wild = drone("chaos", step / 10.0, "bright=0");
    assert_above(between_harmonics_db(wild, 220), -10);
    assert_near(cents_off(wild, 220, 50), 0, 2);
  }
}

static void the_level_is_even_across_chaos_bright_and_lock(void **unused) {
  (void)unused;
  for (int lock = 0; lock <= 1; lock++)
    for (int bright = 0; bright <= 4; bright++)
      for (int chaos = 0; chaos <= 14; chaos++) {
        Rig *rig = rig_open(DRONE);
        rig_set(rig, "lock=%d, bright=%f, chaos=%f", lock, bright / 4.0, chaos / 14.0);
        rig_run(rig, 1);
        assert_near(stereo_db(rig, 0.5), -23, 3);
      }
}

static void the_level_holds_as_any_one_control_moves(void **unused) {
  (void)unused;
  static const ParamId ids[] = {
      PARAM_DAMPING, PARAM_DRAG,       PARAM_LOCK, PARAM_LENGTH_RATIO, PARAM_MASS_RATIO,
      PARAM_GRAVITY, PARAM_ROD_MASS2,  PARAM_TILT, PARAM_SYNC,         PARAM_FORMANT,
      PARAM_FOLD,    PARAM_SATURATION, PARAM_BOB,  PARAM_ROTATION,     PARAM_WIDTH};
  for (size_t n = 0; n < COUNT_OF(ids); n++)
    for (int step = 0; step < 18; step++) {
      Rig *rig = rig_open(step % 2 ? DRONE "chaos=0.3" : DRONE "chaos=0.8");
      engine_set_param(rig->engine, ids[n],
                       param_from_normalised(ids[n], floorf((float)step / 2) / 8));
      rig_run(rig, 0.6);
      const double level = stereo_db(rig, 0.3);
      if (fabs(level + 23) > 6)
        fail_msg("%s, step %d: %.1f dB", param_table[ids[n]].symbol, step, level);
    }
}

static void a_pluck_is_levelled_by_its_energy_and_then_dies(void **unused) {
  (void)unused;
  for (int degrees = 2; degrees <= 162; degrees *= 3) {
    Rig *rig = rig_open(DRONE "drive=0, damping=0.12, attack=0.001");
    rig_set(rig, "angle1=%d, angle2=%d", degrees, degrees);
    assert_near(level_db(rig_run(rig, 0.05)), -24, 3.5);
    assert_below(level_db(rig_settled(rig)), -45);
  }
  assert_true(peak_of(drone("drive", 0, "angle1=0, angle2=0")) == 0);
}

static void taking_the_drive_away_lets_it_ring_out(void **unused) {
  (void)unused;
  Rig *rig = rig_open(DRONE "angle1=0, angle2=0, chaos=0.8, damping=0.2");
  rig_settled(rig);
  rig_set(rig, "drive=0");
  assert_below(peak_of(rig_run(rig, 0.1)), 0.3);
  assert_below(level_db(rig_settled(rig)), -80);
}

static void damping_tames_chaos_and_the_sound_comes_back(void **unused) {
  (void)unused;
  assert_above(between_harmonics_db(drone("damping", 0.3, "chaos=0.9"), 220), -8);
  assert_below(between_harmonics_db(drone("damping", 0.8, "chaos=0.9"), 220), -90);
  for (int lock = 0; lock <= 1; lock++) {
    Rig *rig = rig_open(DRONE "drive=0, damping=1");
    assert_below(level_db(rig_settled(rig)), -140);
    rig_set(rig, "lock=%d, drive=0.5, damping=0.28", lock);
    assert_near(level_db(rig_settled(rig)), -23, 3);
  }
}

static void the_pump_reaches_half_swing_within_two_cycles(void **unused) {
  (void)unused;
  for (int chaos = 0; chaos <= 4; chaos++) {
    Rig *rig = rig_open("mode=Drone, frequency=10, lock=0, angle1=0, angle2=0");
    rig_set(rig, "chaos=%f", chaos / 4.0);
    rig_run(rig, 2);
    const Signal x = rig->cv[CV_OUT_X2];
    assert_above(peak_of(signal_part(x, 0, 0.2)), peak_of(signal_part(x, 1, 2)) / 2);
  }
}

static double decay_db(int note, double track) {
  Rig *rig = rig_open("drive=0, damping=0.1, angle1=5, angle2=7");
  rig_set(rig, "damping_track=%f", track);
  rig_press(rig, note);
  rig_run(rig, 0.5);
  return level_db(signal_part(rig->mid, 0.1, 0.2)) - level_db(signal_part(rig->mid, 0.4, 0.5));
}

static void tracking_evens_the_decay_across_the_keys(void **unused) {
  (void)unused;
  assert_near(decay_db(69, 0) / decay_db(45, 0), 4, 0.1);
  assert_near(decay_db(69, 1) / decay_db(45, 1), 1, 0.03);
}

static void no_stepped_control_clicks(void **unused) {
  (void)unused;
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    if (param_is_discrete(id)) continue;
    Rig *rig = rig_open(
        "mode=Drone, frequency=55, chaos=0.1, damping=0.5, bright=0.3, filter=Low pass,"
        "twin=0.5, twin_bloom=0, sync=0.3, fold=0.1, mod1_source=Velocity, mod1_target=Pan");
    rig_run(rig, 0.1);
    for (int step = 0; step < 3; step++) {
      engine_set_param(rig->engine, id, param_from_normalised(id, step % 2 ? 0.55f : 0.2f));
      rig_run(rig, 0.07);
    }
    const double click = click_db(signal_part(rig->left, 0.05, INFINITY));
    if (click > -68) fail_msg("%s clicks at %.0f dB", param_table[id].symbol, click);
  }
}

static void freeze_holds_the_cv_and_lets_it_go_on(void **unused) {
  (void)unused;
  Rig *rig = rig_open("mode=Drone, frequency=3, chaos=0.8");
  rig_run(rig, 0.4);
  rig_set(rig, "freeze=On");
  rig_run(rig, 0.01);
  rig_forget(rig);
  rig_run(rig, 0.5);
  const float held = rig->cv[CV_OUT_X2].x[0];
  for (size_t n = 0; n < rig->mid.frames; n++) assert_true(rig->cv[CV_OUT_X2].x[n] == held);
  rig_set(rig, "freeze=Off");
  rig_forget(rig);
  rig_run(rig, 0.1);
  assert_near(rig->cv[CV_OUT_X2].x[1], held, 1e-3);
  assert_above(fabsf(rig->cv[CV_OUT_X2].x[4000] - held), 0.01);
}

static void cv_inputs_add_to_their_controls(void **unused) {
  (void)unused;
  Rig *by_cv = rig_open("mode=Drone, frequency=110, chaos=0.25, damping=0.5");
  by_cv->cv_in[CV_IN_PITCH] = 1;
  by_cv->cv_in[CV_IN_CHAOS] = 0.5f;
  by_cv->cv_in[CV_IN_DAMPING] = -0.25f;
  Rig *by_hand = rig_open(DRONE "chaos=0.75, damping=0.25");
  assert_true(largest_difference(rig_run(by_cv, 0.5), rig_run(by_hand, 0.5)) == 0);
}

static void the_cv_trigger_acts_on_its_own_sample(void **unused) {
  (void)unused;
  enum { FRAMES = 1000, EDGE = 345 };
  float gate[FRAMES] = {0}, x[FRAMES];
  for (int n = EDGE; n < FRAMES; n++) gate[n] = 0.6f;
  const EngineBuffers buffers = {.cv_out[CV_OUT_X2] = x, .cv_in[CV_IN_TRIGGER] = gate};
  engine_render(rig_open(DRONE "chaos=0.9")->engine, &buffers, 0, FRAMES);
  assert_true(x[EDGE - 1] != x[0]);
  assert_memory_equal(x + EDGE, x, EDGE * sizeof *x);
}

static void each_flip_gives_a_pulse_of_a_millisecond(void **unused) {
  (void)unused;
  // Weightless, with a feather for bob 2, arm 2 goes round once a cycle.
  Rig *rig = rig_open("mode=Drone, frequency=10, drive=0, damping=0, gravity=0, mass_ratio=0.1,"
                      "length_ratio=0.25, angle1=0, angle2=0, spin2=1");
  rig_run(rig, 1);
  assert_near(mean_of(rig->cv[CV_OUT_FLIP]), 10 * 0.001, 1e-6);
}

static void the_safety_stage_bends_only_the_peaks(void **unused) {
  (void)unused;
  Rig *rigs[] = {rig_open("gain=-48"), rig_open("gain=12")};
  for (int n = 0; n < 2; n++) {
    for (int note = 48; note < 64; note++) rig_press(rigs[n], note);
    rig_run(rigs[n], 0.3);
  }
  assert_between(peak_of(rigs[1]->left), 0.95, 1);
  for (size_t n = 0; n < rigs[0]->left.frames; n++)
    if (fabsf(rigs[0]->left.x[n]) < 0.0007f)
      assert_near(rigs[1]->left.x[n], 1000 * rigs[0]->left.x[n], 1e-5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(chaos_leads_from_a_sine_through_tones_to_chaos),
      cmocka_unit_test(the_level_is_even_across_chaos_bright_and_lock),
      cmocka_unit_test(the_level_holds_as_any_one_control_moves),
      cmocka_unit_test(a_pluck_is_levelled_by_its_energy_and_then_dies),
      cmocka_unit_test(taking_the_drive_away_lets_it_ring_out),
      cmocka_unit_test(damping_tames_chaos_and_the_sound_comes_back),
      cmocka_unit_test(the_pump_reaches_half_swing_within_two_cycles),
      cmocka_unit_test(tracking_evens_the_decay_across_the_keys),
      cmocka_unit_test(no_stepped_control_clicks),
      cmocka_unit_test(freeze_holds_the_cv_and_lets_it_go_on),
      cmocka_unit_test(cv_inputs_add_to_their_controls),
      cmocka_unit_test(the_cv_trigger_acts_on_its_own_sample),
      cmocka_unit_test(each_flip_gives_a_pulse_of_a_millisecond),
      cmocka_unit_test(the_safety_stage_bends_only_the_peaks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
