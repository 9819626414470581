#include "ui/widgets/frame.h"

static void draw_heading(Canvas *canvas, const Widget *widget) {
  const Rect r = widget->rect;
  const bool narrow = r.w < 100;
  draw_text(canvas, rect_inset(rect_band(r, 8, 20), narrow ? 2 : 12, 0), widget->label,
            FONT_HEADING, narrow ? ALIGN_CENTRE : ALIGN_LEFT, COLOUR_MUTED);
}

static void draw_card(Canvas *canvas, const Widget *widget) {
  draw_box(canvas, widget->rect, 8, COLOUR_CARD);
  draw_heading(canvas, widget);
}

static void draw_well(Canvas *canvas, const Widget *widget) {
  draw_box(canvas, widget->rect, 8, COLOUR_WELL);
  draw_outline(canvas, widget->rect, 8, COLOUR_CARD);
}

static void draw_divider(Canvas *canvas, const Widget *widget) {
  draw_box(canvas, widget->rect, 0, COLOUR_CARD);
}

static void draw_logo(Canvas *canvas, const Widget *widget) {
  const Rect r = widget->rect;
  const Point pivot = {r.x + 9, r.y + 15}, first = {r.x + 14, r.y + 29};
  const Point second = {r.x + 28, r.y + 23};
  cairo_new_sub_path(canvas->cairo);
  cairo_arc(canvas->cairo, first.x, first.y - 4, 14, -0.1, 0.78 * PI);
  stroke(canvas, 2, faded(COLOUR_AMBER, 0.4));
  draw_line(canvas, pivot, first, 2, COLOUR_TEXT);
  draw_line(canvas, first, second, 2, COLOUR_TEXT);
  draw_disc(canvas, pivot, 2, COLOUR_TEXT);
  draw_disc(canvas, first, 3.2, COLOUR_TEXT);
  draw_disc(canvas, second, 4.5, COLOUR_AMBER);
  const Rect name = {r.x + 40, r.y, 84, r.h};
  const double width = draw_text(canvas, name, widget->label, FONT_LOGO, ALIGN_LEFT, COLOUR_TEXT);
  if (widget->index)
    draw_text(canvas, (Rect){name.x + width + 4, r.y - 4, 20, r.h}, "FX", FONT_SMALL, ALIGN_LEFT,
              COLOUR_AMBER);
}

const WidgetKind CARD = {.backdrop = draw_card};
const WidgetKind HEADING = {.backdrop = draw_heading};
const WidgetKind WELL = {.backdrop = draw_well};
const WidgetKind DIVIDER = {.backdrop = draw_divider};
const WidgetKind LOGO = {.backdrop = draw_logo};
