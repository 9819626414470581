// Notes, voices and MIDI, measured in the audio.
#include "tests/engine/listening.h"

static void every_note_is_in_tune_at_every_rate(void **unused) {
  (void)unused;
  static const double rates[] = {8000, 11025, 22050, 44100, 48000, 88200, 192000, 384000};
  for (size_t n = 0; n < COUNT_OF(rates); n++)
    for (int note = 24; note <= 108 && note_hertz(note) < 0.4 * rates[n]; note += 7) {
      Rig *rig = rig_open_at(rates[n], note % 2 ? "drive=0.5" : "drive=1");
      rig_press(rig, note);
      assert_near(cents_from(rig_settled(rig), note), 0, 0.2);
    }
}

static void tuning_controls_add_up(void **unused) {
  (void)unused;
  Rig *rig = holding("octave=-1, semitone=5, fine=25, setup_reference=432", 69);
  assert_near(cents_off(rig_settled(rig), 432 * exp2(-6.75 / 12), 300), 0, 0.1);
}

static void a_note_starts_on_its_frame_and_ends_in_exact_silence(void **unused) {
  (void)unused;
  for (int frame = 100; frame < 140; frame += 3) {
    Rig *rig = rig_open("");
    rig_run(rig, (double)frame / RIG_RATE);
    rig_press(rig, 57);
    rig_run(rig, 0.1);
    rig_lift(rig, 57);
    assert_true(falls_silent(rig));
    int first = 0;
    while (rig->left.x[first] == 0) first++;
    assert_int_equal(first, frame + ENGINE_DELAY_FRAMES + 1); // the attack starts from 0
    assert_below(click_db(rig->left), -60);
  }
}

static void a_note_of_no_length_still_strikes(void **unused) {
  (void)unused;
  Rig *rig = holding("", 57);
  rig_lift(rig, 57);
  assert_above(peak_of(rig_run(rig, 0.1)), 0.07);
  assert_true(falls_silent(rig));
}

static void the_envelope_keeps_its_times(void **unused) {
  (void)unused;
  Rig *rig = holding(SINE "attack=0.4, decay=0.3, sustain=0.25, release=0.5", 81);
  rig_run(rig, 1);
  const double top = peak_of(rig->mid);
  assert_near(peak_of(signal_part(rig->mid, 0.19, 0.2)) / top, 0.75, 0.02);
  assert_near(peak_of(signal_part(rig->mid, 0.39, 0.41)) / top, 1, 0.001);
  assert_near(peak_of(signal_part(rig->mid, 0.71, 1)) / top, 0.25, 0.002);
  rig_lift(rig, 81);
  const Signal tail = rig_run(rig, 0.6);
  assert_above(peak_of(signal_part(tail, 0.49, 0.5)), 1e-7);
  assert_true(peak_of(signal_part(tail, 0.505, 0.6)) == 0);
}

static void velocity_sets_the_level_as_far_as_asked(void **unused) {
  (void)unused;
  for (int sensitive = 0; sensitive <= 1; sensitive++) {
    Rig *rig = rig_open(sensitive ? "velocity=1" : "velocity=0");
    rig_send(rig, 0x90, 57, 50);
    assert_near(level_db(rig_settled(rig)), sensitive ? -35 : -23, 1);
  }
}

static void sixteen_notes_sound_and_the_next_steals_the_oldest(void **unused) {
  (void)unused;
  Rig *rig = rig_open(SINE "gain=-6");
  for (int n = 0; n < 17; n++) {
    rig_press(rig, 67 + n);
    rig_run(rig, 0.01);
  }
  const Signal chord = rig_settled(rig);
  for (int n = 0; n < 17; n++) assert_int_equal(sounds(chord, 67 + n), n > 0);
}

static void stealing_takes_released_notes_first_and_does_not_click(void **unused) {
  (void)unused;
  Rig *rig = holding(SINE "voices=2, release=20, attack=0.02", 48);
  rig_press(rig, 52);
  rig_run(rig, 0.2);
  rig_lift(rig, 52);
  rig_run(rig, 0.0123);
  rig_press(rig, 55);
  const Signal after = rig_settled(rig);
  assert_true(sounds(after, 48) && !sounds(after, 52) && sounds(after, 55));
  assert_below(click_db(signal_part(rig->left, 0.1, 1)), -65);
}

static void mono_returns_to_the_last_key_that_is_down(void **unused) {
  (void)unused;
  Rig *rig = holding(SINE "mode=Mono", 60);
  rig_press(rig, 64);
  rig_press(rig, 67);
  Signal sound = rig_settled(rig);
  assert_true(sounds(sound, 67) && !sounds(sound, 64) && !sounds(sound, 60));
  rig_lift(rig, 64);
  assert_true(sounds(rig_settled(rig), 67));
  rig_lift(rig, 67);
  assert_true(sounds(rig_settled(rig), 60));
  rig_lift(rig, 60);
  assert_true(falls_silent(rig));
}

static void legato_keeps_the_envelope_going(void **unused) {
  (void)unused;
  for (int legato = 0; legato <= 1; legato++) {
    Rig *rig = holding(SINE "mode=Mono, attack=0.5", 60);
    rig_set(rig, "legato=%d", legato);
    const double before = level_db(rig_settled(rig));
    rig_press(rig, 62);
    const double drop = before - level_db(signal_part(rig_run(rig, 0.05), 0.01, 0.05));
    assert_between(drop, legato ? -1 : 12, legato ? 1 : 40);
  }
}

static void a_glide_takes_its_time(void **unused) {
  (void)unused;
  Rig *rig = holding(SINE "mode=Mono, glide=2", 72);
  rig_run(rig, 0.1);
  rig_press(rig, 84);
  const Signal glide = rig_run(rig, 2.5);
  assert_near(cents_from(signal_part(glide, 0.97, 1.03), 78), 0, 3);
  assert_near(cents_from(signal_part(glide, 2.02, 2.5), 84), 0, 0.1);
}

static void the_pedal_holds_notes_until_it_rises_or_is_reset(void **unused) {
  (void)unused;
  for (int reset = 0; reset <= 1; reset++) {
    Rig *rig = holding("", 60);
    rig_send(rig, 0xB0, 64, 127);
    rig_send(rig, 0x90, 60, 0);
    assert_true(sounds(rig_settled(rig), 60));
    rig_send(rig, 0xB0, reset ? 121 : 64, 0);
    assert_true(falls_silent(rig));
  }
}

static void the_same_note_twice_does_not_stick(void **unused) {
  (void)unused;
  Rig *rig = holding("", 60);
  rig_run(rig, 0.05);
  rig_press(rig, 60);
  assert_near(level_db(rig_settled(rig)), -23, 1);
  rig_lift(rig, 60);
  assert_true(falls_silent(rig));
}

static void panic_messages_stop_notes_and_never_the_drone(void **unused) {
  (void)unused;
  Rig *rig = holding("release=0.5", 60);
  rig_run(rig, 0.1);
  rig_send(rig, 0xB0, 123, 0);
  assert_above(peak_of(signal_part(rig_run(rig, 0.1), 0.05, 0.1)), 0.01);
  rig_send(rig, 0xB0, 120, 0);
  assert_true(peak_of(signal_part(rig_run(rig, 0.1), 0.01, 0.1)) == 0);

  Rig *pestered = holding("mode=Drone", 60), *alone = rig_open("mode=Drone");
  rig_run(pestered, 0.1);
  rig_run(alone, 0.1);
  for (int controller = 120; controller < 128; controller++)
    rig_send(pestered, 0xB0, controller, 0);
  assert_true(largest_difference(rig_run(pestered, 0.2), rig_run(alone, 0.2)) == 0);
}

static void broken_and_unknown_messages_are_ignored(void **unused) {
  (void)unused;
  static const uint8_t messages[][4] = {
      {2, 0x90, 64, 100}, {1, 0x80, 60},    {3, 0x90, 200, 100}, {0},
      {3, 0x90, 64, 200}, {3, 60, 0, 0},    {2, 0xC0, 5},        {1, 0xFF},
      {3, 0xF0, 60, 0},   {2, 0xE0, 0, 127}};
  Rig *pestered = holding("", 60), *alone = holding("", 60);
  for (size_t n = 0; n < COUNT_OF(messages); n++)
    engine_midi(pestered->engine, messages[n] + 1, messages[n][0]);
  assert_true(largest_difference(rig_run(pestered, 0.2), rig_run(alone, 0.2)) == 0);
}

static void rpn_0_overrides_the_bend_range_until_the_port_changes(void **unused) {
  (void)unused;
  Rig *rig = holding(SINE, 60);
  rig_send(rig, 0xE0, 127, 127);
  assert_near(cents_from(rig_settled(rig), 62), 0, 0.1);
  rig_rpn(rig, 0, 0, 7);
  rig_send(rig, 0xB0, 38, 50);
  rig_set(rig, "setup_bend_range=2");
  assert_near(cents_from(rig_settled(rig), 67.5), 0, 0.1);
  rig_set(rig, "setup_bend_range=12");
  rig_send(rig, 0xE0, 0, 0);
  assert_near(cents_from(rig_settled(rig), 48), 0, 0.1);
}

static void an_mpe_bend_moves_one_note_and_the_master_moves_all(void **unused) {
  (void)unused;
  for (int by_message = 0; by_message <= 1; by_message++) {
    Rig *rig = rig_open(by_message ? SINE : SINE "setup_mpe=On");
    if (by_message) rig_rpn(rig, 0, 6, 15);
    rig_send(rig, 0x91, 60, 100);
    rig_send(rig, 0x92, 72, 100);
    rig_send(rig, 0xE1, 0, 64 - 8); // an eighth of 48 semitones
    Signal sound = rig_settled(rig);
    assert_true(sounds(sound, 54) && !sounds(sound, 60));
    assert_near(cents_from(sound, 72), 0, 0.1);
    rig_send(rig, 0xE0, 0, 0);
    sound = rig_settled(rig);
    assert_true(sounds(sound, 52) && sounds(sound, 70));
  }
}

static void pressure_and_slide_act_on_their_own_note(void **unused) {
  (void)unused;
  static const uint8_t messages[][3] = {{0xD1, 127, 0}, {0xB1, 74, 127}, {0xA1, 60, 127}};
  for (size_t n = 0; n < COUNT_OF(messages); n++) {
    Rig *rig =
        rig_open(SINE "setup_mpe=On, mod1_source=Pressure, mod1_target=Pitch, mod1_amount=0.25,"
                      "mod2_source=Slide, mod2_target=Pitch, mod2_amount=0.25");
    rig_send(rig, 0x91, 60, 100);
    rig_send(rig, messages[n][0] == 0xA1 ? 0x91 : 0x92, 72, 100);
    engine_midi(rig->engine, messages[n], messages[n][0] == 0xD1 ? 2 : 3);
    const Signal sound = rig_settled(rig);
    assert_true(sounds(sound, 63) && sounds(sound, 72) && !sounds(sound, 60));
  }
}

static void a_released_mpe_note_ignores_its_channels_next_bend(void **unused) {
  (void)unused;
  Rig *rig = rig_open(SINE "setup_mpe=On, release=20");
  rig_send(rig, 0x91, 60, 100);
  rig_run(rig, 0.1);
  rig_send(rig, 0x81, 60, 0);
  rig_send(rig, 0xE1, 0, 80);
  assert_near(cents_from(rig_settled(rig), 60), 0, 0.1);
}

static void bypass_and_mode_changes_fade_and_keep_the_keys(void **unused) {
  (void)unused;
  Rig *rig = holding(SINE, 45);
  rig_run(rig, 0.1);
  rig_set(rig, "enabled=Off");
  assert_true(falls_silent(rig));
  rig_set(rig, "enabled=On");
  assert_true(sounds(rig_settled(rig), 45));
  rig_set(rig, "mode=Mono");
  assert_true(sounds(rig_settled(rig), 45));
  assert_below(click_db(rig->left), -55);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_note_is_in_tune_at_every_rate),
      cmocka_unit_test(tuning_controls_add_up),
      cmocka_unit_test(a_note_starts_on_its_frame_and_ends_in_exact_silence),
      cmocka_unit_test(a_note_of_no_length_still_strikes),
      cmocka_unit_test(the_envelope_keeps_its_times),
      cmocka_unit_test(velocity_sets_the_level_as_far_as_asked),
      cmocka_unit_test(sixteen_notes_sound_and_the_next_steals_the_oldest),
      cmocka_unit_test(stealing_takes_released_notes_first_and_does_not_click),
      cmocka_unit_test(mono_returns_to_the_last_key_that_is_down),
      cmocka_unit_test(legato_keeps_the_envelope_going),
      cmocka_unit_test(a_glide_takes_its_time),
      cmocka_unit_test(the_pedal_holds_notes_until_it_rises_or_is_reset),
      cmocka_unit_test(the_same_note_twice_does_not_stick),
      cmocka_unit_test(panic_messages_stop_notes_and_never_the_drone),
      cmocka_unit_test(broken_and_unknown_messages_are_ignored),
      cmocka_unit_test(rpn_0_overrides_the_bend_range_until_the_port_changes),
      cmocka_unit_test(an_mpe_bend_moves_one_note_and_the_master_moves_all),
      cmocka_unit_test(pressure_and_slide_act_on_their_own_note),
      cmocka_unit_test(a_released_mpe_note_ignores_its_channels_next_bend),
      cmocka_unit_test(bypass_and_mode_changes_fade_and_keep_the_keys),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
