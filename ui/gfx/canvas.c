#include "ui/gfx/canvas.h"

Canvas canvas_begin(cairo_surface_t *surface, double scale) {
  cairo_t *cairo = cairo_create(surface);
  cairo_scale(cairo, scale, scale);
  cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_set_font_options(cairo, options);
  cairo_font_options_destroy(options);
  return (Canvas){cairo, scale, 0};
}

void canvas_end(Canvas *canvas) { cairo_destroy(canvas->cairo); }

Rect snapped(const Canvas *canvas, Rect rect) {
  const double scale = canvas->scale, x = round(rect.x * scale), y = round(rect.y * scale);
  const double w = fmax(round((rect.x + rect.w) * scale) - x, rect.w > 0);
  const double h = fmax(round((rect.y + rect.h) * scale) - y, rect.h > 0);
  return (Rect){x / scale, y / scale, w / scale, h / scale};
}

void set_colour(Canvas *canvas, Colour colour) {
  cairo_set_source_rgba(canvas->cairo, colour.red, colour.green, colour.blue, colour.alpha);
}

void fill(Canvas *canvas, Colour colour) {
  set_colour(canvas, colour);
  cairo_fill(canvas->cairo);
}

void stroke(Canvas *canvas, double width, Colour colour) {
  set_colour(canvas, colour);
  cairo_set_line_width(canvas->cairo, width);
  cairo_stroke(canvas->cairo);
}

void add_stop(cairo_pattern_t *gradient, double offset, Colour colour) {
  cairo_pattern_add_color_stop_rgba(gradient, offset, colour.red, colour.green, colour.blue,
                                    colour.alpha);
}

void fill_pattern(Canvas *canvas, cairo_pattern_t *pattern) {
  cairo_set_source(canvas->cairo, pattern);
  cairo_fill(canvas->cairo);
  cairo_pattern_destroy(pattern);
}

cairo_pattern_t *vertical_gradient(double top, double bottom, Colour above, Colour below) {
  cairo_pattern_t *gradient = cairo_pattern_create_linear(0, top, 0, bottom);
  add_stop(gradient, 0, above);
  add_stop(gradient, 1, below);
  return gradient;
}

void path_circle(Canvas *canvas, Point centre, double radius) {
  cairo_new_sub_path(canvas->cairo);
  cairo_arc(canvas->cairo, centre.x, centre.y, radius, 0, TAU);
}

static void path_box(Canvas *canvas, Rect r, double radius) {
  cairo_t *cairo = canvas->cairo;
  radius = fmin(radius, fmin(r.w, r.h) / 2);
  if (radius <= 0) {
    cairo_rectangle(cairo, r.x, r.y, r.w, r.h);
    return;
  }
  const Rect in = rect_inset(r, radius, radius);
  cairo_new_sub_path(cairo);
  cairo_arc(cairo, in.x + in.w, in.y, radius, -PI / 2, 0);
  cairo_arc(cairo, in.x + in.w, in.y + in.h, radius, 0, PI / 2);
  cairo_arc(cairo, in.x, in.y + in.h, radius, PI / 2, PI);
  cairo_arc(cairo, in.x, in.y, radius, PI, 1.5 * PI);
  cairo_close_path(cairo);
}

void draw_box(Canvas *canvas, Rect rect, double radius, Colour colour) {
  path_box(canvas, snapped(canvas, rect), radius);
  fill(canvas, colour);
}

void draw_outline(Canvas *canvas, Rect rect, double radius, Colour colour) {
  const double width = fmax(1, floor(canvas->scale)) / canvas->scale;
  path_box(canvas, rect_inset(snapped(canvas, rect), width / 2, width / 2), radius - width / 2);
  stroke(canvas, width, colour);
}

void draw_image(Canvas *canvas, Rect rect, double radius, cairo_surface_t *image) {
  rect = snapped(canvas, rect);
  path_box(canvas, rect, radius);
  cairo_save(canvas->cairo);
  cairo_identity_matrix(canvas->cairo);
  cairo_set_source_surface(canvas->cairo, image, round(rect.x * canvas->scale),
                           round(rect.y * canvas->scale));
  cairo_fill(canvas->cairo);
  cairo_restore(canvas->cairo);
}

// An opaque colour through a mask leaves the bare card exactly as it was; a translucent one is
// rounded, and would show as a box.
void draw_veil(Canvas *canvas, Rect rect) {
  rect = snapped(canvas, rect);
  cairo_save(canvas->cairo);
  cairo_rectangle(canvas->cairo, rect.x, rect.y, rect.w, rect.h);
  cairo_clip(canvas->cairo);
  cairo_set_operator(canvas->cairo, CAIRO_OPERATOR_SOURCE);
  set_colour(canvas, COLOUR_CARD);
  cairo_paint_with_alpha(canvas->cairo, 0.55);
  cairo_restore(canvas->cairo);
}

void draw_line(Canvas *canvas, Point from, Point to, double width, Colour colour) {
  cairo_move_to(canvas->cairo, from.x, from.y);
  cairo_line_to(canvas->cairo, to.x, to.y);
  stroke(canvas, width, colour);
}

void draw_disc(Canvas *canvas, Point centre, double radius, Colour colour) {
  path_circle(canvas, centre, radius);
  fill(canvas, colour);
}

void draw_ring(Canvas *canvas, Point centre, double radius, double width, Colour colour) {
  path_circle(canvas, centre, radius);
  cairo_close_path(canvas->cairo);
  stroke(canvas, width, colour);
}

void draw_glow(Canvas *canvas, Point centre, double radius, Colour colour) {
  cairo_pattern_t *glow =
      cairo_pattern_create_radial(centre.x, centre.y, 0, centre.x, centre.y, radius);
  add_stop(glow, 0, colour);
  add_stop(glow, 0.55, faded(colour, 0.25));
  add_stop(glow, 1, faded(colour, 0));
  const Rect box =
      snapped(canvas, (Rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius});
  cairo_rectangle(canvas->cairo, box.x, box.y, box.w, box.h);
  fill_pattern(canvas, glow);
}

void draw_chevron(Canvas *canvas, Point centre, double angle, Colour colour) {
  const Point tip = point_at(centre, angle, 2);
  const Point one = point_at(tip, angle + 0.75 * PI, 5.5);
  const Point other = point_at(tip, angle - 0.75 * PI, 5.5);
  cairo_move_to(canvas->cairo, one.x, one.y);
  cairo_line_to(canvas->cairo, tip.x, tip.y);
  cairo_line_to(canvas->cairo, other.x, other.y);
  stroke(canvas, 1.5, colour);
}
