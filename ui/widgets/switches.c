// Controls that are set with one click.
#include "core/params/param_text.h"
#include "ui/relevance.h"
#include "ui/state.h"

void draw_button(Canvas *canvas, Rect rect, const char *label, bool lit, bool hot) {
  const Colour face = lit ? COLOUR_AMBER : blend(COLOUR_CARD, COLOUR_RAISED, 0.6);
  draw_box(canvas, rect, 5, blend(face, COLOUR_TEXT, hot ? 0.08 : 0));
  const Colour ink = hot ? COLOUR_TEXT : COLOUR_LABEL;
  draw_text(canvas, rect_inset(rect, 5, 0), label, FONT_BODY, ALIGN_CENTRE,
            lit ? COLOUR_WELL : ink);
}

void draw_row(Canvas *canvas, Rect rect, bool chosen, bool hot) {
  if (chosen) draw_box(canvas, rect, 5, faded(COLOUR_AMBER, 0.14));
  if (hot) draw_box(canvas, rect, 5, faded(COLOUR_TEXT, 0.06));
}

Colour lit_colour(const Panel *panel, ParamId id, Colour colour) {
  return why_inactive(&panel->patch, id) ? COLOUR_MUTED : colour;
}

void step_choice(Panel *panel, const Widget *widget, const Pointer *pointer) {
  const bool listed = widget->kind == &OPTION || widget->kind == &MENU; // these run downward
  const int step = listed ? -wheel_step(pointer) : wheel_step(pointer);
  write_control(panel, widget->param, (float)(choice_of(panel, widget->param) + step));
}

static void draw_option(Canvas *canvas, const Panel *panel, const Widget *widget) {
  const bool chosen = choice_of(panel, widget->param) == widget->index;
  draw_row(canvas, rect_inset(widget->rect, 0, 1), chosen, is_hot(panel, widget));
  draw_text(canvas, rect_inset(widget->rect, 2, 0),
            param_table[widget->param].choices[widget->index], FONT_BODY, ALIGN_CENTRE,
            chosen ? COLOUR_AMBER : COLOUR_MUTED);
}

static void pick(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  write_control(panel, widget->param, (float)widget->index);
}

// Its label and value line up with those of the knobs beside it.
static void draw_switch(Canvas *canvas, const Panel *panel, const Widget *widget) {
  const Rect r = widget->rect, slot = {rect_centre(r).x - 19, r.y + 23, 38, 20};
  const bool on = choice_of(panel, widget->param), hot = is_hot(panel, widget);
  draw_box(canvas, slot, 10, on ? lit_colour(panel, widget->param, COLOUR_AMBER) : COLOUR_LINE);
  const Rect thumb = {slot.x + (on ? 21 : 3), slot.y + 3, 14, 14};
  draw_box(canvas, thumb, 7, on ? COLOUR_CARD : COLOUR_LABEL);
  char text[PARAM_TEXT_SIZE];
  param_format(widget->param, value_of(panel, widget->param), text);
  draw_text(canvas, rect_band(r, r.h - 37, 16), widget->label, FONT_BODY, ALIGN_CENTRE,
            hot ? COLOUR_TEXT : COLOUR_LABEL);
  draw_text(canvas, rect_band(r, r.h - 20, 16), text, FONT_SMALL, ALIGN_CENTRE,
            hot ? COLOUR_AMBER : COLOUR_MUTED);
}

static void toggle(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  write_control(panel, widget->param, choice_of(panel, widget->param) ? 0.0f : 1.0f);
}

static void draw_latch(Canvas *canvas, const Panel *panel, const Widget *widget) {
  draw_button(canvas, widget->rect, widget->label, choice_of(panel, widget->param),
              is_hot(panel, widget));
}

static void trigger(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)widget, (void)pointer;
  pulse_trigger(panel);
}

const WidgetKind OPTION = {.draw = draw_option, .press = pick, .wheel = step_choice};
const WidgetKind SWITCH = {.draw = draw_switch, .press = toggle};
const WidgetKind LATCH = {.draw = draw_latch, .press = toggle};
const WidgetKind TRIGGER = {.draw = draw_latch, .press = trigger};
