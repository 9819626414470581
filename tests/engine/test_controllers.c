// Registered parameters, the mixer's controllers, and whose channel they are.
#include "tests/engine/listening.h"

static void a_bend_range_belongs_to_its_channel(void **unused) {
  (void)unused;
  Rig *rig = holding(SINE, 60);
  rig_send(rig, 0x91, 72, 100);
  rig_rpn(rig, 1, 0, 12);
  rig_send(rig, 0xE0, 127, 127);
  rig_send(rig, 0xE1, 127, 127);
  const Signal sound = rig_settled(rig);
  assert_near(cents_from(sound, 62), 0, 0.1);
  assert_near(cents_from(sound, 84), 0, 0.1);
}

static void rpn_1_and_2_tune_a_channel_and_outlast_a_reset(void **unused) {
  (void)unused;
  Rig *rig = holding(SINE, 60);
  rig_send(rig, 0x91, 72, 100);
  rig_rpn(rig, 0, 1, 96);
  rig_send(rig, 0xB0, 38, 64);
  rig_rpn(rig, 0, 2, 64 - 5);
  rig_send(rig, 0xB0, 121, 0);
  rig_send(rig, 0xB0, 6, 0); // no parameter is chosen any longer
  const Signal sound = rig_settled(rig);
  assert_near(cents_from(sound, 55.5 + 64.0 / 8192), 0, 0.1);
  assert_near(cents_from(sound, 72), 0, 0.1);
}

static void each_port_has_its_own_channels(void **unused) {
  (void)unused;
  Rig *rig = holding(SINE, 60);
  for (int port = 1; port < ENGINE_MIDI_PORTS; port++) {
    engine_port_midi(rig->engine, port, (uint8_t[]){0xE0, 127, 127}, 3);
    engine_port_midi(rig->engine, port, (uint8_t[]){0x80, 60, 0}, 3);
    engine_port_midi(rig->engine, port, (uint8_t[]){0xB0, 120, 0}, 3);
  }
  engine_port_midi(rig->engine, ENGINE_MIDI_PORTS - 1, (uint8_t[]){0x90, 72, 100}, 3);
  const Signal sound = rig_settled(rig);
  assert_true(sounds(sound, 60) && sounds(sound, 74));
}

static void the_mixer_scales_and_pans_a_channel_when_it_is_on(void **unused) {
  (void)unused;
  const double full = level_db(rig_settled(holding(SINE, 45))), half = 40 * log10(64 / 127.0);
  Rig *rig = holding(SINE "attack=0.05", 45);
  rig_send(rig, 0xB0, 7, 64);
  assert_near(level_db(rig_settled(rig)), full, 0.01);
  rig_set(rig, "setup_mixer=On");
  assert_near(level_db(rig_settled(rig)), full + half, 0.05);
  rig_send(rig, 0xB0, 11, 64);
  rig_send(rig, 0xB1, 7, 0);
  assert_near(level_db(rig_settled(rig)), full + 2 * half, 0.05);
  rig_send(rig, 0xB0, 121, 0); // resets CC 11 and not CC 7
  assert_near(level_db(rig_settled(rig)), full + half, 0.05);
  assert_below(click_db(rig->left), -65);

  for (int right = 0; right <= 1; right++) {
    rig_send(rig, 0xB0, 10, right ? 127 : 0);
    rig_run(rig, 0.1);
    rig_forget(rig);
    rig_run(rig, 0.1);
    assert_true(peak_of(right ? rig->left : rig->right) == 0);
    assert_above(peak_of(right ? rig->right : rig->left), 0.03);
  }
}

static void a_fade_out_does_not_silence_the_next_export(void **unused) {
  (void)unused;
  Rig *rig = rig_open(SINE "setup_mixer=On");
  set_rolling(rig, true, 0);
  rig_send(rig, 0xB0, 7, 0);
  set_rolling(rig, false, 0);
  set_rolling(rig, true, 0);
  rig_press(rig, 60);
  assert_true(sounds(rig_settled(rig), 60));
}

static void the_wheel_and_pressure_can_be_set_directly(void **unused) {
  (void)unused;
  Rig *rig = rig_open(SINE "mod1_source=Wheel, mod1_target=Pitch, mod1_amount=0.5,"
                           "mod2_source=Pressure, mod2_target=Pitch, mod2_amount=0.25");
  engine_set_controller(rig->engine, SOURCE_WHEEL, 0.123f);
  set_rolling(rig, true, 0);
  engine_set_controller(rig->engine, SOURCE_PRESSURE, 0.5f);
  rig_send(rig, 0x99, 60, 100);
  assert_near(cents_from(rig_settled(rig), 60 + 12 * 0.123 + 1.5), 0, 0.1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_bend_range_belongs_to_its_channel),
      cmocka_unit_test(rpn_1_and_2_tune_a_channel_and_outlast_a_reset),
      cmocka_unit_test(each_port_has_its_own_channels),
      cmocka_unit_test(the_mixer_scales_and_pans_a_channel_when_it_is_on),
      cmocka_unit_test(a_fade_out_does_not_silence_the_next_export),
      cmocka_unit_test(the_wheel_and_pressure_can_be_set_directly),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
