#include "ui/widgets/knob.h"

#include "core/params/param_text.h"
#include "ui/model/relevance.h"
#include "ui/toolkit/tree.h"
#include "ui/widgets/button.h"
#include "ui/widgets/value_field.h"

static const double SWEEP = 1.5 * PI;
static const double DRAG_LENGTH = 200, FINE_SHARE = 0.1, WHEEL_STEP = 0.02;
enum { LINE = 16, SLIDER_TEXT = 48, LIVE_STEPS = 200 };

static Rect value_rect(const Widget *widget) {
  const Rect r = widget->rect;
  if (widget->kind == &SLIDER) return (Rect){r.x + r.w - SLIDER_TEXT, r.y, SLIDER_TEXT, r.h};
  return rect_band(r, r.h - LINE - (widget->kind == &KNOB ? 4 : 0), LINE);
}

static Rect slider_track(const Widget *widget) {
  const Rect r = widget->rect;
  return (Rect){r.x + 8, r.y + r.h / 2 - 2, r.w - SLIDER_TEXT - 16, 4};
}

// Where the lit part of the scale starts.
static double neutral_position(ParamId id) {
  const ParamInfo *info = &param_table[id];
  if (info->min == -info->max) return 0.5;
  const bool centred = id == PARAM_SETUP_REFERENCE || (info->unit == UNIT_RATIO && info->min > 0);
  return centred ? param_to_normalised(id, info->initial) : 0;
}

// Where modulation has the knob in the newest voice, or -1.
static double live_position(const Widget *widget) {
  const ParamId id = widget->param;
  for (int target = 0; target < TARGET_COUNT && is_sounding(widget->telemetry); target++)
    if (mod_target_param[target] == id)
      return round(LIVE_STEPS *
                   (double)param_to_normalised(id, widget->telemetry->snapshot.modulated[target])) /
             LIVE_STEPS;
  return -1;
}

static double angle_of(double normalised) { return (0.5 - normalised) * SWEEP + PI; }

static void draw_arc(Canvas *canvas, Point centre, double radius, double from, double to,
                     double width, Colour colour) {
  cairo_new_sub_path(canvas->cairo);
  cairo_arc(canvas->cairo, centre.x, centre.y, radius, PI / 2 - angle_of(fmin(from, to)),
            PI / 2 - angle_of(fmax(from, to)));
  stroke(canvas, width, colour);
}

typedef struct {
  Point centre;
  double radius, width; // of the scale
  double body;
} Dial;

static Dial dial_of(const Widget *widget) {
  const double x = rect_centre(widget->rect).x, y = widget->rect.y;
  return widget->kind == &KNOB ? (Dial){{x, y + 33}, 22, 3, 15.5}
                               : (Dial){{x, y + 49}, 37, 4.5, 28};
}

static void draw_dial_backdrop(Canvas *canvas, const Widget *widget) {
  const Dial dial = dial_of(widget);
  const Point centre = dial.centre;
  draw_arc(canvas, centre, dial.radius, 0, 1, dial.width, blend(COLOUR_RAISED, COLOUR_LINE, 0.5));
  draw_glow(canvas, (Point){centre.x, centre.y + dial.body / 5}, 1.6 * dial.body, HEX(0x000000));
  path_circle(canvas, centre, dial.body);
  fill_pattern(canvas, vertical_gradient(centre.y - dial.body, centre.y + dial.body, HEX(0x566073),
                                         HEX(0x1c2028)));
  path_circle(canvas, centre, dial.body - 1);
  fill_pattern(canvas, vertical_gradient(centre.y - dial.body, centre.y + dial.body, HEX(0x39404e),
                                         HEX(0x232832)));
}

static void draw_modulation(Canvas *canvas, const Widget *widget, Dial dial) {
  const Reach reach = modulation_reach(&widget->editor->patch, widget->param);
  if (!reach.modulated) return;
  const double radius = dial.radius + dial.width / 2 + 3.5, live = live_position(widget);
  draw_arc(canvas, dial.centre, radius, reach.low, reach.high, 2, faded(COLOUR_TEAL, 0.8));
  if (live < 0) return;
  const Point dot = point_at(dial.centre, angle_of(live), radius);
  draw_disc(canvas, dot, 3, blend(COLOUR_TEAL, COLOUR_TEXT, 0.6));
}

static void draw_value(Canvas *canvas, const Widget *widget, Align align) {
  char text[PARAM_TEXT_SIZE];
  param_format(widget->param, value_of(widget->editor, widget->param), text);
  draw_text(canvas, rect_inset(value_rect(widget), 1, 0), text,
            widget->kind == &KNOB ? FONT_SMALL : FONT_BODY, align,
            is_hot(widget) ? COLOUR_AMBER : COLOUR_MUTED);
}

static void draw_knob(Canvas *canvas, const Widget *widget) {
  const Dial dial = dial_of(widget);
  const ParamId id = widget->param;
  const double normalised = normalised_of(widget->editor, id), angle = angle_of(normalised);
  const bool large = widget->kind == &LARGE_KNOB, hot = is_hot(widget);
  if (hot) draw_disc(canvas, dial.centre, dial.body, faded(COLOUR_TEXT, 0.07));
  draw_arc(canvas, dial.centre, dial.radius, neutral_position(id), normalised, dial.width,
           lit_colour(widget->editor, id, COLOUR_AMBER));
  draw_line(canvas, point_at(dial.centre, angle, 0.4 * dial.body),
            point_at(dial.centre, angle, 0.82 * dial.body), large ? 3 : 2, COLOUR_TEXT);
  draw_modulation(canvas, widget, dial);
  const Rect label = rect_band(value_rect(widget), large ? -20 : -LINE - 1, LINE);
  draw_text(canvas, rect_inset(label, 1, 0), widget->label, large ? FONT_LARGE : FONT_BODY,
            ALIGN_CENTRE, large || hot ? COLOUR_TEXT : COLOUR_LABEL);
  draw_value(canvas, widget, ALIGN_CENTRE);
}

static void draw_slider(Canvas *canvas, const Widget *widget) {
  const Rect track = slider_track(widget);
  const double middle = track.x + track.w / 2;
  const Point handle = {track.x + track.w * normalised_of(widget->editor, widget->param),
                        track.y + track.h / 2};
  draw_box(canvas, track, 2, COLOUR_LINE);
  draw_box(canvas, (Rect){middle - 0.5, track.y - 4, 1, track.h + 8}, 0, COLOUR_LINE);
  draw_box(canvas, (Rect){fmin(middle, handle.x), track.y, fabs(handle.x - middle), track.h}, 0,
           lit_colour(widget->editor, widget->param, COLOUR_TEAL));
  draw_disc(canvas, handle, 6, is_hot(widget) ? COLOUR_TEXT : COLOUR_LABEL);
  draw_value(canvas, widget, ALIGN_RIGHT);
}

static Digest knob_digest(const Widget *widget) {
  const Reach reach = modulation_reach(&widget->editor->patch, widget->param);
  if (!reach.modulated) return 0;
  return digest_with(digest_with(digest_with(1, reach.low), reach.high), live_position(widget));
}

static void take_hold(const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  widget->tree->input.normalised = normalised_of(widget->editor, widget->param);
  editor_touch(widget->editor, widget->param, true);
}

static void turn(const Widget *widget, const Pointer *pointer) {
  Input *input = &widget->tree->input;
  const double right = pointer->at.x - input->last.at.x, up = input->last.at.y - pointer->at.y;
  const double step = widget->kind == &SLIDER ? right / slider_track(widget).w : up / DRAG_LENGTH;
  if (step == 0) return;
  input->normalised = clamp(input->normalised + step * (pointer->fine ? FINE_SHARE : 1), 0, 1);
  editor_write(widget->editor, widget->param,
               param_from_normalised(widget->param, (float)input->normalised));
}

static void type_value(const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  const Point centre = rect_centre(value_rect(widget));
  open_value_field(widget, (Rect){centre.x - 40, centre.y - 11, 80, 22});
}

static void end_turn(const Widget *widget, const Pointer *pointer) {
  editor_touch(widget->editor, widget->param, false);
  if (!widget->tree->input.moved && rect_holds(value_rect(widget), pointer->at))
    type_value(widget, pointer);
}

static void reset(const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  editor_write(widget->editor, widget->param, param_table[widget->param].initial);
}

static void nudge(const Widget *widget, const Pointer *pointer) {
  const ParamId id = widget->param;
  if (param_is_discrete(id)) {
    editor_write(widget->editor, id, (float)(choice_of(widget->editor, id) + wheel_step(pointer)));
    return;
  }
  const double step = wheel_step(pointer) * WHEEL_STEP * (pointer->fine ? FINE_SHARE : 1);
  double normalised = normalised_of(widget->editor, id) + step;
  // Turning back must reach an exact 0, which switches some stages off.
  if (fabs(normalised - neutral_position(id)) < fabs(step) / 4) normalised = neutral_position(id);
  editor_write(widget->editor, id, param_from_normalised(id, (float)normalised));
}

#define TURNED_BY_HAND                                                                             \
  .digest = knob_digest, .press = take_hold, .drag = turn, .release = end_turn,                    \
  .double_press = reset, .right_press = type_value, .wheel = nudge

const WidgetKind KNOB = {.backdrop = draw_dial_backdrop, .draw = draw_knob, TURNED_BY_HAND};
const WidgetKind LARGE_KNOB = {.backdrop = draw_dial_backdrop, .draw = draw_knob, TURNED_BY_HAND};
const WidgetKind SLIDER = {.draw = draw_slider, TURNED_BY_HAND};
