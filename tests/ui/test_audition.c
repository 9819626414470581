// Playing from the window: Audition, the keyboard and the wheels.
#include "tests/ui/common.h"

static void audition_holds_a_note_or_triggers_the_drone(void **state) {
  Rig *rig = *state;
  click_on(rig, &AUDITION, NULL);
  rig_run(rig, 0.3);
  assert_float_equal(rig->panel->telemetry.snapshot.pitch, 130.81, 0.1);
  rig_show(rig, PAGE_PLAY);
  const Rect keys = rig_find(rig, &KEYBOARD, NULL)->rect;
  rig_click(rig, (Point){keys.x + keys.w / 29, keys.y + 5});
  assert_int_equal(rig->last_note, 37);
  assert_int_equal(rig->notes_on, 1);
  click_on(rig, &AUDITION, NULL);
  assert_int_equal(rig->notes_on, 0);
  assert_int_equal(rig->all_writes, 0);

  rig_set(rig, PARAM_MODE, MODE_DRONE);
  click_on(rig, &AUDITION, NULL);
  assert_port(rig, PARAM_TRIGGER, 1, 0);
  rig_run(rig, 0.3);
  assert_port(rig, PARAM_TRIGGER, 0, 0);
  rig_set(rig, PARAM_MODE, MODE_POLY);
  click_on(rig, &AUDITION, NULL); // still sounding when the window closes
}

static void playback_ends_the_audition(void **state) {
  Rig *rig = *state;
  click_on(rig, &AUDITION, NULL);
  rig_run(rig, 0.5);
  engine_set_transport(rig->engine, (Transport){.rolling = true, .tempo = 120});
  rig_note(rig, 48, true); // the piece begins on the same key
  rig_run(rig, 0.5);
  assert_false(rig->panel->audition.latched);
  assert_int_equal(rig->panel->telemetry.snapshot.voices, 1);
  rig_note(rig, 48, false);
  rig_run(rig, 0.5);
  assert_false(is_sounding(&rig->panel->telemetry));
  rig->notes_on = 0;              // the engine ended that one
  click_on(rig, &AUDITION, NULL); // while it plays, a note can still be held
  rig_run(rig, 0.2);
  assert_true(rig->panel->audition.latched && is_sounding(&rig->panel->telemetry));
}

static void the_wheels_send_midi(void **state) {
  Rig *rig = *state;
  rig_show(rig, PAGE_PLAY);
  const Point bend = centre_of(rig_find(rig, NULL, "Bend")),
              mod = centre_of(rig_find(rig, NULL, "Mod"));
  rig_pointer(rig, POINTER_PRESS, bend);
  rig_pointer(rig, POINTER_MOVE, moved(bend, 0, -200));
  assert_memory_equal(rig->last_midi, "\xe0\x7f\x7f", 3);
  rig_pointer(rig, POINTER_MOVE, moved(bend, 0, 200));
  assert_memory_equal(rig->last_midi, "\xe0\x00\x00", 3);
  rig_pointer(rig, POINTER_RELEASE, bend);
  assert_memory_equal(rig->last_midi, "\xe0\x00\x40", 3);
  rig_click(rig, centre_of(rig_find(rig, NULL, "Press")));
  assert_memory_equal(rig->last_midi, "\xd0\x00", 2);
  rig_drag(rig, mod, moved(mod, 0, -200), 0);
  assert_memory_equal(rig->last_midi, "\xb0\x01\x7f", 3);
  rig_reopen(rig);
  assert_memory_equal(rig->last_midi, "\xb0\x01\x00", 3);
}

static void right_click_white_key(Rig *rig, int white) {
  const Rect keys = rig_find(rig, &KEYBOARD, NULL)->rect;
  rig_pointer(rig, POINTER_RIGHT_PRESS,
              (Point){keys.x + keys.w * (white + 0.5) / 29, keys.y + keys.h - 5});
}

static void right_clicks_build_a_chord_that_playback_ends(void **state) {
  Rig *rig = *state;
  const Snapshot *snapshot = &rig->panel->telemetry.snapshot;
  rig_show(rig, PAGE_PLAY);
  static const int WHITES[] = {9, 11, 13, 13}; // the last is added, and taken out again
  for (int i = 0; i < 4; i++) right_click_white_key(rig, WHITES[i]);
  rig_run(rig, 0.5);
  assert_int_equal(snapshot->voices, 3);
  for (int on = 0; on < 2; on++) {
    click_on(rig, &AUDITION, NULL);
    assert_int_equal(rig->notes_on, on ? 3 : 0);
  }
  rig_set(rig, PARAM_ARP, ARP_UP);
  rig_set(rig, PARAM_ARP_LATCH, 1);
  rig_run(rig, 0.5);
  assert_true(snapshot->status.arpeggio.steps >= 3);
  engine_set_transport(rig->engine, (Transport){.rolling = true, .tempo = 120});
  rig_run(rig, 0.6);
  assert_false(is_sounding(&rig->panel->telemetry));
  rig->notes_on -= 3; // the engine ended those
}

static int strikes_by_turning(Rig *rig, ParamId id) {
  rig_run(rig, 0.1);
  rig->last_note = NO_NOTE;
  rig_drag(rig, knob(rig, id), moved(knob(rig, id), 0, -20), 0);
  return rig->last_note != NO_NOTE;
}

static void an_edit_that_a_held_note_would_hide_strikes_it_again(void **state) {
  Rig *rig = *state;
  assert_false(strikes_by_turning(rig, PARAM_ATTACK));
  click_on(rig, &AUDITION, NULL);
  assert_false(strikes_by_turning(rig, PARAM_FOLD));
  assert_true(strikes_by_turning(rig, PARAM_ATTACK));
  rig_show(rig, PAGE_MODULATORS);
  assert_false(strikes_by_turning(rig, PARAM_LFO2_RATE));
  rig_set(rig, PARAM_LFO2_MODE, LFO2_ONCE);
  assert_true(strikes_by_turning(rig, PARAM_LFO2_RATE));
  rig_set(rig, PARAM_SUSTAIN, 0);
  rig_run(rig, 2);
  assert_true(strikes_by_turning(rig, PARAM_BREATH));
  assert_int_equal(rig->notes_on, 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_RIG(audition_holds_a_note_or_triggers_the_drone),
      WITH_RIG(playback_ends_the_audition),
      WITH_RIG(the_wheels_send_midi),
      WITH_EFFECT(the_wheels_send_midi),
      WITH_RIG(right_clicks_build_a_chord_that_playback_ends),
      WITH_RIG(an_edit_that_a_held_note_would_hide_strikes_it_again)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
