// The round part of a knob, which its scale, its pointer and its modulation ring share.
#ifndef UI_WIDGETS_DIAL_H
#define UI_WIDGETS_DIAL_H

#include "ui/toolkit/widget.h"

typedef struct {
  Point centre;
  double radius, width; // of the scale
  double body;          // the radius of the cap
} Dial;

typedef enum { DIAL_SMALL, DIAL_USUAL, DIAL_LARGE } DialSize;

// At the top of a knob's rectangle.
Dial dial_in(Rect rect, DialSize size);
// The direction of a normalised value, as point_at takes it.
double dial_angle(double normalised);
void draw_arc(Canvas *canvas, Point centre, double radius, double from, double to, double width,
              Colour colour);
// The unlit scale and the cap.
void draw_dial(Canvas *canvas, Dial dial);

#endif
