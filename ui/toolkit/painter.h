// Finds the widgets that have changed, and draws them over a cached image of what never does.
#ifndef UI_TOOLKIT_PAINTER_H
#define UI_TOOLKIT_PAINTER_H

#include "ui/toolkit/damage.h"
#include "ui/toolkit/tree.h"

typedef struct {
  cairo_surface_t *image, *backdrop;
  double scale; // pixels a unit
} Painter;

// Brings the image up to date. Unless `changed`, it trusts that no widget's digest has changed.
Damage painter_paint(Painter *painter, WidgetTree *tree, double scale, bool changed);
void painter_free(Painter *painter);

#endif
