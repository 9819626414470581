// Small pictures of what a group of controls does. Each needs an editor, the telemetry, and in
// `shown` the controls that are named here.
#ifndef UI_WIDGETS_GRAPHS_H
#define UI_WIDGETS_GRAPHS_H

#include "ui/toolkit/widget.h"

extern const WidgetKind LFO_GRAPH;    // shape; its index is its ModSource
extern const WidgetKind SWAY_GRAPH;   // none
extern const WidgetKind SHARES_GRAPH; // the shares of bob 1, rod 1, bob 2, rod 2
extern const WidgetKind RODS_GRAPH;   // the masses of rod 1, rod 2

// What all graphs share: their backdrop, and a colour that is grey while `shown[0]` has no effect.
void draw_screen(Canvas *canvas, const Widget *widget);
Colour graph_ink(const Widget *widget, Colour colour);

#endif
