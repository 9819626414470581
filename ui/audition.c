// Notes and triggers that the panel sends, so that a patch can be heard without a keyboard.
#include <stdio.h>

#include "ui/state.h"

enum { NOTE_ON = 0x90, NOTE_OFF = 0x80, RELEASE_VELOCITY = 64 };
// Longer than a block of 8192 frames, so that the plugin sees the edge.
static const double TRIGGER_SECONDS = 0.2;
static const double PLUCK_SECONDS = 1.5;

static void send_note(Panel *panel, int status, int note, int velocity) {
  const uint8_t bytes[3] = {(uint8_t)status, (uint8_t)note, (uint8_t)velocity};
  panel->host.midi(panel->host.context, bytes);
  panel->changed = true;
}

void stop_note(Panel *panel) {
  Audition *audition = &panel->audition;
  if (audition->sounding != NO_NOTE)
    send_note(panel, NOTE_OFF, audition->sounding, RELEASE_VELOCITY);
  audition->sounding = NO_NOTE;
  audition->note_ends = 0;
}

void play_note(Panel *panel, int note, int velocity) {
  stop_note(panel);
  panel->audition.note = panel->audition.sounding = note;
  send_note(panel, NOTE_ON, note, velocity);
}

void pulse_trigger(Panel *panel) {
  if (panel->audition.trigger_ends > 0) return;
  touch_control(panel, PARAM_TRIGGER, true);
  panel_set_value(panel, PARAM_TRIGGER, 0); // a host may never report the end of an earlier pulse
  write_control(panel, PARAM_TRIGGER, 1);
  panel->audition.trigger_ends = panel->now + TRIGGER_SECONDS;
}

// The user's own playing is left alone.
void audition_release_pose(Panel *panel) {
  Audition *audition = &panel->audition;
  if (choice_of(panel, PARAM_MODE) == MODE_DRONE) {
    pulse_trigger(panel);
  } else if (audition->sounding != NO_NOTE || !is_sounding(panel)) {
    play_note(panel, audition->note, AUDITION_VELOCITY);
    if (!audition->latched) audition->note_ends = panel->now + PLUCK_SECONDS;
  }
}

void audition_tick(Panel *panel, double now) {
  Audition *audition = &panel->audition;
  if (audition->latched && choice_of(panel, PARAM_MODE) == MODE_DRONE) {
    audition->latched = false;
    stop_note(panel);
  }
  if (audition->note_ends > 0 && now >= audition->note_ends) stop_note(panel);
  if (audition->trigger_ends > 0 && now >= audition->trigger_ends) {
    write_control(panel, PARAM_TRIGGER, 0);
    touch_control(panel, PARAM_TRIGGER, false);
    audition->trigger_ends = 0;
    panel->changed = true;
  }
}

void note_name(int note, char text[LABEL_SIZE]) {
  static const char *const NAMES[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                      "F#", "G",  "G#", "A",  "A#", "B"};
  snprintf(text, LABEL_SIZE, "%s%d", NAMES[note % 12], note / 12 - 1);
}
