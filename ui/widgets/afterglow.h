// Bob 2's real path at audio rates, as the phosphor of an oscilloscope would hold it: each snapshot
// adds light, and the light fades. Stroking so many paths with cairo would cost far more.
#ifndef UI_WIDGETS_AFTERGLOW_H
#define UI_WIDGETS_AFTERGLOW_H

#include "core/output/snapshot.h"
#include "ui/gfx/canvas.h"

typedef struct {
  cairo_surface_t *light[2]; // a mask for each twin, with the pivot at its centre
  double reach;              // in pixels
  double left[2];            // the share of its newest light that each mask still holds
} Afterglow;

void afterglow_resize(Afterglow *glow, double scale);
void afterglow_free(Afterglow *glow);
void afterglow_add(Afterglow *glow, const Snapshot *snapshot);
// Returns false if it was dark already.
bool afterglow_fade(Afterglow *glow, double seconds);
void afterglow_draw(const Afterglow *glow, Canvas *canvas, Point pivot, int twin, Colour colour);

#endif
