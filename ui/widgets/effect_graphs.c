#include "ui/widgets/effect_graphs.h"

#include "core/params/effect_times.h"
#include "core/params/param_text.h"
#include "ui/widgets/graphs.h"
#include "ui/widgets/live_value.h"

static Digest effect_digest(const Widget *widget) {
  const SnapshotStatus *status = &widget->telemetry->snapshot.status;
  Digest digest = digest_with(digest_with(1, status->tempo), status->bar_length);
  for (const ParamId *id = widget->shown; *id != PARAM_NONE; id++)
    digest = digest_with(digest, live_value(widget, *id));
  return digest;
}

// The drift of the four voices.
static void draw_chorus(Canvas *canvas, const Widget *widget) {
  enum { VOICES = 4, POINTS = 40 };
  const Rect plot = rect_inset(widget->rect, 8, 12);
  const double cycles =
      0.4 + 1.6 * param_to_normalised(PARAM_CHORUS_RATE, live_value(widget, PARAM_CHORUS_RATE));
  const double height = plot.h / 2 * live_value(widget, PARAM_CHORUS_DEPTH);
  for (int voice = 0; voice < VOICES; voice++) {
    for (int i = 0; i <= POINTS; i++)
      cairo_line_to(canvas->cairo, plot.x + plot.w * i / POINTS,
                    rect_centre(plot).y +
                        height * sin(TAU * (cycles * i / POINTS + (double)voice / VOICES)));
    stroke(canvas, 1.3, faded(graph_ink(widget, COLOUR_AMBER), 1 - 0.2 * voice));
  }
}

static void draw_beats(Canvas *canvas, Rect plot, double beats, double bar_length) {
  for (int beat = 0; beat < beats && beats < plot.w / 6; beat++)
    draw_box(canvas, (Rect){plot.x + plot.w * beat / beats, plot.y, 1, plot.h}, 0,
             fmod(beat, bar_length) == 0 ? COLOUR_LINE : COLOUR_CARD);
}

// The dry sound and its echoes against the beats, with the left side above the line.
static void draw_delay(Canvas *canvas, const Widget *widget) {
  enum { LABELS = 20, MOST_ECHOES = 64 };
  const SnapshotStatus *status = &widget->telemetry->snapshot.status;
  const Rect inside = rect_inset(widget->rect, 12, 12),
             plot = {inside.x + LABELS, inside.y, inside.w - LABELS, inside.h};
  const float time =
      delay_seconds(choice_of(widget->editor, PARAM_DELAY_SYNC),
                    live_value(widget, PARAM_DELAY_TIME), status->tempo, status->bar_length);
  const double span = clamp(4, 4 * time, MOST_ECHOES * time),
               middle = rect_centre(plot).y; // seconds
  const double kept = delay_loop_gain(live_value(widget, PARAM_DELAY_FEEDBACK), time);
  const double far_side = 1 - live_value(widget, PARAM_DELAY_PINGPONG);
  draw_beats(canvas, plot, span * status->tempo / 60, status->bar_length);
  draw_box(canvas, rect_band(plot, plot.h / 2, 1), 0, COLOUR_RAISED);
  draw_text(canvas, rect_band(inside, 0, inside.h / 2), "L", FONT_HEADING, ALIGN_LEFT,
            COLOUR_MUTED);
  draw_text(canvas, rect_band(inside, inside.h / 2, inside.h / 2), "R", FONT_HEADING, ALIGN_LEFT,
            COLOUR_MUTED);
  draw_box(canvas, (Rect){plot.x - 1.5, plot.y, 4, plot.h}, 2, graph_ink(widget, COLOUR_LABEL));
  for (int echo = 1; echo * (double)time < span; echo++) {
    const double level =
        0.9 * plot.h / 2 * sqrt(pow(kept, echo - 1)); // the root keeps late echoes in sight
    const double left = level * (echo % 2 ? 1 : far_side),
                 right = level * (echo % 2 ? far_side : 1);
    draw_box(canvas,
             (Rect){plot.x + plot.w * echo * time / span - 1.5, middle - left, 4, left + right}, 2,
             graph_ink(widget, COLOUR_AMBER));
  }
  char text[PARAM_TEXT_SIZE];
  param_format(PARAM_DELAY_TIME, time, text);
  draw_text(canvas, rect_band(plot, -4, 14), text, FONT_SMALL, ALIGN_RIGHT, COLOUR_MUTED);
}

// How long each frequency rings, from 100 Hz to 20 kHz, on the scale of the Decay knob.
static void draw_reverb(Canvas *canvas, const Widget *widget) {
  enum { POINTS = 48 };
  const Rect inside = rect_inset(widget->rect, 10, 8), plot = rect_band(inside, 2, inside.h - 16);
  const Colour colour = graph_ink(widget, COLOUR_AMBER);
  const float decay = live_value(widget, PARAM_REVERB_DECAY),
              tone = live_value(widget, PARAM_REVERB_TONE);
  for (int i = 0; i <= POINTS; i++) {
    const float seconds = reverb_seconds_at(100 * powf(200, (float)i / POINTS), decay, tone);
    const double height = 0.08 + 0.92 * param_to_normalised(PARAM_REVERB_DECAY, seconds);
    cairo_line_to(canvas->cairo, plot.x + plot.w * i / POINTS, plot.y + plot.h * (1 - height));
  }
  set_colour(canvas, colour);
  cairo_set_line_width(canvas->cairo, 1.5);
  cairo_stroke_preserve(canvas->cairo);
  cairo_line_to(canvas->cairo, plot.x + plot.w, plot.y + plot.h);
  cairo_line_to(canvas->cairo, plot.x, plot.y + plot.h);
  fill_pattern(
      canvas, vertical_gradient(plot.y, plot.y + plot.h, faded(colour, 0.35), faded(colour, 0.05)));
  draw_text(canvas, rect_band(plot, plot.h + 3, 14), "100", FONT_SMALL, ALIGN_LEFT, COLOUR_MUTED);
  draw_text(canvas, rect_band(plot, plot.h + 3, 14), "20k", FONT_SMALL, ALIGN_RIGHT, COLOUR_MUTED);
}

const WidgetKind CHORUS_GRAPH = {
    .backdrop = draw_screen, .draw = draw_chorus, .digest = effect_digest};
const WidgetKind DELAY_GRAPH = {
    .backdrop = draw_screen, .draw = draw_delay, .digest = effect_digest};
const WidgetKind REVERB_GRAPH = {
    .backdrop = draw_screen, .draw = draw_reverb, .digest = effect_digest};
