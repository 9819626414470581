// The effects in the engine: tails, changes of preset, the transport and the bypass.
#include "tests/engine/rig.h"

#define WET "chorus_mix=0.4, delay_mix=0.4, delay_time=0.11, reverb_mix=0.4, reverb_decay=1,"
#define SOFT "chaos=0.05, bright=0, attack=0.05, release=0.1,"
#define MOVING                                                                                     \
  "chaos=0.85, release=2, focus=0.3, delay_wobble=1, sway_rate=3, mod1_source=LFO,"                \
  "mod1_target=Reverb size, mod1_amount=0.3, mod2_source=Velocity, mod2_target=Delay time,"        \
  "mod2_amount=-0.1, mod3_source=Sway x, mod3_target=Chorus mix, mod3_amount=0.6,"

static void roll(Rig *rig, bool rolling) {
  engine_set_transport(rig->engine, (Transport){rolling, 120, .beat = 0});
}

static Rig *ringing(const char *settings) {
  Rig *rig = rig_open(settings);
  rig_press(rig, 57);
  rig_run(rig, 0.3);
  rig_lift(rig, 57);
  rig_run(rig, 0.2013);
  return rig;
}

static void a_tail_ends_in_exact_silence_and_the_engine_says_when(void **unused) {
  (void)unused;
  Rig *rig = ringing(SOFT WET);
  Signal last = rig->mid;
  for (int n = 0; n < 40 && !engine_is_silent(rig->engine); n++) last = rig_run(rig, 0.1);
  assert_true(engine_is_silent(rig->engine));
  assert_below(peak_of(last), 1e-6);
  assert_true(peak_of(rig_run(rig, 1)) == 0);
}

static void a_tail_survives_a_change_of_preset(void **unused) {
  (void)unused;
  Rig *rig = ringing(SOFT WET);
  rig_set(rig,
          "chorus_mix=0, delay_mix=0.2, delay_sync=1/8, delay_tone=800, delay_pingpong=0,"
          "delay_feedback=0.8, reverb_mix=0.7, reverb_decay=6, reverb_size=1, reverb_tone=2000,"
          "reverb_predelay=0.2");
  assert_above(level_db(rig_run(rig, 0.5)), -50);
  assert_below(click_db(signal_part(rig->left, 0.45, 1)), -85);
}

static void no_control_clicks_at_either_end(void **unused) {
  (void)unused;
  for (ParamId id = PARAM_CHORUS_MIX; id <= PARAM_REVERB_PREDELAY; id++) {
    Rig *rig = rig_open(SOFT WET);
    engine_set_param(rig->engine, id, param_table[id].min);
    rig_press(rig, 57);
    for (int n = 1; n <= 3; n++) {
      rig_run(rig, 0.3011);
      engine_set_param(rig->engine, id, n % 2 ? param_table[id].max : param_table[id].min);
    }
    const double click = click_db(signal_part(rig->left, 0.3, 0.9));
    if (click > -75) fail_msg("%s clicks at %.0f dB", param_table[id].symbol, click);
  }
}

static Signal play_take(Rig *rig) {
  rig_forget(rig);
  roll(rig, true);
  for (int n = 0; n < 4; n++) {
    rig_send(rig, 0x90, 45 + 7 * n, 40 + 20 * n);
    rig_run(rig, 0.0913);
  }
  rig_send(rig, 0xB0, 123, 0);
  rig_run(rig, 0.1);
  roll(rig, false);
  return signal_part(rig->left, 0.004, 0.46);
}

static void a_start_leaves_no_trace_at_any_block_size(void **unused) {
  (void)unused;
  static const char *const patches[] = {WET MOVING, WET MOVING "mode=Drone"};
  for (size_t n = 0; n < COUNT_OF(patches); n++) {
    const Signal expected = play_take(rig_open(patches[n]));
    Rig *rig = rig_open(patches[n]);
    for (int take = 0; take < 4; take++) {
      rig->block = (uint32_t[]){1, 7, 33, 4096}[take];
      rig_run(rig, 0.0377 * take);
      assert_true(largest_difference(play_take(rig), expected) == 0);
    }
    assert_int_equal(engine_hidden_faults(rig->engine), 0);
  }
}

static void the_first_note_of_a_take_is_echoed_whole(void **unused) {
  (void)unused;
  Rig *dry = rig_open("attack=0.001");
  Rig *wet = ringing("attack=0.001, release=2, delay_mix=1, delay_time=0.125, delay_feedback=0,"
                     "delay_pingpong=0, delay_tone=20000");
  const Signal echo = signal_part(play_take(wet), 0.121, 0.131);
  play_take(dry);
  assert_below(largest_difference(echo, signal_part(dry->left, 0, 0.01)), 0.002);
}

static void a_start_fades_the_tails_and_spares_held_notes(void **unused) {
  (void)unused;
  for (int held = 0; held <= 1; held++) {
    Rig *rig = ringing(SOFT WET "release=2");
    if (held) rig_press(rig, 64);
    rig_run(rig, 0.1);
    roll(rig, true);
    const Signal after = signal_part(rig_run(rig, 0.3), 0.01, 0.3);
    assert_true(held ? level_db(after) > -35 : peak_of(after) == 0);
    assert_below(click_db(signal_part(rig->left, 0.59, 0.9)), -70);
  }
  Rig *never = ringing(SOFT WET "restart=Never");
  roll(never, true);
  assert_above(level_db(signal_part(rig_run(never, 0.2), 0.1, 0.2)), -60);
}

static void the_bypass_and_all_sound_off_end_the_tails(void **unused) {
  (void)unused;
  for (int bypass = 0; bypass <= 1; bypass++) {
    Rig *rig = ringing(SOFT WET "release=2");
    if (bypass)
      rig_set(rig, "enabled=Off");
    else
      rig_send(rig, 0xB0, 120, 0);
    rig_run(rig, 0.01);
    assert_true(engine_is_silent(rig->engine));
    assert_below(click_db(signal_part(rig->left, 0.45, 0.511)), -70);
    rig_set(rig, "enabled=On");
    assert_true(peak_of(rig_run(rig, 0.3)) == 0);
  }
}

static void a_synced_echo_follows_the_host(void **unused) {
  (void)unused;
  Rig *rig = rig_open("delay_mix=1, delay_sync=1 bar");
  engine_set_transport(rig->engine, (Transport){true, 200, .bar_length = 3});
  rig_press(rig, 69);
  assert_true(peak_of(rig_run(rig, 0.899)) == 0);
  assert_above(peak_of(rig_run(rig, 0.005)), 0.005);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_tail_ends_in_exact_silence_and_the_engine_says_when),
      cmocka_unit_test(a_tail_survives_a_change_of_preset),
      cmocka_unit_test(no_control_clicks_at_either_end),
      cmocka_unit_test(a_start_leaves_no_trace_at_any_block_size),
      cmocka_unit_test(the_first_note_of_a_take_is_echoed_whole),
      cmocka_unit_test(a_start_fades_the_tails_and_spares_held_notes),
      cmocka_unit_test(the_bypass_and_all_sound_off_end_the_tails),
      cmocka_unit_test(a_synced_echo_follows_the_host)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
