// The keyboard, and the Audition button.
#include <stdio.h>

#include "ui/state.h"

enum { LOWEST = 24, OCTAVES = 5, HIGHEST = LOWEST + 12 * OCTAVES, WHITE_KEYS = 7 * OCTAVES + 1 };

static bool is_black(int note) { return 0x54a >> note % 12 & 1; }

static Rect key_rect(const Widget *widget, int note) {
  const Rect r = widget->rect;
  const double width = r.w / WHITE_KEYS;
  int whites_below = 0;
  for (int below = LOWEST; below < note; below++) whites_below += !is_black(below);
  const double x = r.x + whites_below * width;
  return is_black(note) ? (Rect){x - 0.32 * width - 0.5, r.y, 0.64 * width, 0.58 * r.h}
                        : (Rect){x, r.y, width - 1, r.h};
}

static int note_at(const Widget *widget, Point at) {
  int found = NO_NOTE;
  for (int note = LOWEST; note <= HIGHEST; note++)
    if (rect_holds(rect_inset(key_rect(widget, note), -0.5, 0), at) &&
        (found == NO_NOTE || is_black(note)))
      found = note;
  return found;
}

static void draw_key(Canvas *canvas, const Panel *panel, const Widget *widget, int note) {
  const Rect key = key_rect(widget, note);
  const Colour colour = is_black(note) ? COLOUR_WINDOW : HEX(0xa9b1bf);
  draw_box(canvas, key, 2, note == panel->audition.sounding ? COLOUR_AMBER : colour);
  if (note % 12 == 0) {
    const char octave[] = {(char)('0' + note / 12 - 1), '\0'};
    draw_text(canvas, rect_band(key, key.h - 17, 14), octave, FONT_SMALL, ALIGN_CENTRE,
              COLOUR_LINE);
  }
}

static void draw_keyboard(Canvas *canvas, const Panel *panel, const Widget *widget) {
  for (int black = 0; black < 2; black++)
    for (int note = LOWEST; note <= HIGHEST; note++)
      if (is_black(note) == black) draw_key(canvas, panel, widget, note);
  if (choice_of(panel, PARAM_MODE) == MODE_DRONE) draw_veil(canvas, widget->rect);
}

static Digest audition_digest(const Panel *panel, const Widget *widget) {
  (void)widget;
  const Audition *audition = &panel->audition;
  const Digest digest = digest_with(audition->latched, value_of(panel, PARAM_MODE));
  return digest_with(digest_with(digest, audition->note), audition->sounding);
}

static void press_key(Panel *panel, const Widget *widget, const Pointer *pointer) {
  const int note = note_at(widget, pointer->at);
  if (note == NO_NOTE || (note == panel->audition.sounding && pointer->action == POINTER_MOVE))
    return;
  const Rect key = key_rect(widget, note);
  play_note(panel, note, (int)mix(30, 127, (pointer->at.y - key.y) / key.h));
}

static void release_key(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)widget, (void)pointer;
  if (!panel->audition.latched) stop_note(panel);
}

static void draw_audition(Canvas *canvas, const Panel *panel, const Widget *widget) {
  char note[LABEL_SIZE] = "", label[2 * LABEL_SIZE];
  if (choice_of(panel, PARAM_MODE) != MODE_DRONE) note_name(panel->audition.note, note);
  snprintf(label, sizeof label, "%s%s%s", widget->label, note[0] ? " " : "", note);
  draw_button(canvas, widget->rect, label, panel->audition.latched, is_hot(panel, widget));
}

static void press_audition(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)widget, (void)pointer;
  Audition *audition = &panel->audition;
  audition->latched = !audition->latched && choice_of(panel, PARAM_MODE) != MODE_DRONE;
  stop_note(panel);
  if (audition->latched) play_note(panel, audition->note, AUDITION_VELOCITY);
  if (choice_of(panel, PARAM_MODE) == MODE_DRONE) pulse_trigger(panel);
}

static void transpose(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)widget;
  Audition *audition = &panel->audition;
  audition->note = (int)clamp(audition->note + wheel_step(pointer), LOWEST, HIGHEST);
  if (audition->latched) play_note(panel, audition->note, AUDITION_VELOCITY);
}

const WidgetKind KEYBOARD = {.draw = draw_keyboard,
                             .digest = audition_digest,
                             .press = press_key,
                             .drag = press_key,
                             .release = release_key};
const WidgetKind AUDITION = {
    .draw = draw_audition, .digest = audition_digest, .press = press_audition, .wheel = transpose};
