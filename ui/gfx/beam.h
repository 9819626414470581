// Curves and glows that are drawn anew in every frame, written straight into the panel's image at
// a fraction of what cairo would cost. They only ever brighten, so they need a dark background.
// Along a line a pixel keeps the brighter of two colours, so joints leave no mark.
#ifndef UI_GFX_BEAM_H
#define UI_GFX_BEAM_H

#include <stdint.h>

#include "ui/gfx/canvas.h"

typedef struct {
  cairo_surface_t *image;
  uint32_t *pixels;
  ptrdiff_t stride;             // in pixels
  int left, top, right, bottom; // the canvas's clip, in pixels
  double scale;
} Beam;

// Draw nothing with cairo between these two.
Beam beam_begin(Canvas *canvas);
void beam_end(Beam *beam);

// Meant for short lines: it visits every pixel of the box around one.
void beam_line(const Beam *beam, Point from, Point to, double width, Colour colour);
// The stretch of a Catmull-Rom spline between the middle two points.
void beam_curve(const Beam *beam, const Point points[4], double width, Colour colour);
void beam_glow(const Beam *beam, Point centre, double radius, Colour colour);

#endif
