// Small pictures of what a group of controls does. Each needs an editor, the telemetry, and in
// `shown` the controls that are named here.
#ifndef UI_WIDGETS_GRAPHS_H
#define UI_WIDGETS_GRAPHS_H

#include "ui/toolkit/widget.h"

extern const WidgetKind ENVELOPE_GRAPH; // attack, decay, sustain, release
extern const WidgetKind LFO_GRAPH;      // shape
extern const WidgetKind SWAY_GRAPH;     // none
extern const WidgetKind SHARES_GRAPH;   // the shares of bob 1, rod 1, bob 2, rod 2
extern const WidgetKind RODS_GRAPH;     // the masses of rod 1, rod 2

#endif
