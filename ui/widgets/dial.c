#include "ui/widgets/dial.h"

static const double SWEEP = 1.5 * PI;

double dial_angle(double normalised) { return (0.5 - normalised) * SWEEP + PI; }

void draw_arc(Canvas *canvas, Point centre, double radius, double from, double to, double width,
              Colour colour) {
  cairo_new_sub_path(canvas->cairo);
  cairo_arc(canvas->cairo, centre.x, centre.y, radius, PI / 2 - dial_angle(fmin(from, to)),
            PI / 2 - dial_angle(fmax(from, to)));
  stroke(canvas, width, colour);
}

Dial dial_in(Rect rect, DialSize size) {
  static const Dial DIALS[] = {[DIAL_SMALL] = {{0, 22}, 17, 2.5, 11.5},
                               [DIAL_USUAL] = {{0, 33}, 22, 3, 15.5},
                               [DIAL_LARGE] = {{0, 49}, 37, 4.5, 28}};
  Dial dial = DIALS[size];
  dial.centre = (Point){rect_centre(rect).x, rect.y + dial.centre.y};
  return dial;
}

void draw_dial(Canvas *canvas, Dial dial) {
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
