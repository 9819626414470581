// An envelope's shape, with handles that drag its stages. It needs an editor, the telemetry, its
// ModSource as its index, and in `shown` its attack, decay, sustain and release.
#ifndef UI_WIDGETS_ENVELOPE_GRAPH_H
#define UI_WIDGETS_ENVELOPE_GRAPH_H

#include "ui/toolkit/widget.h"

extern const WidgetKind ENVELOPE_GRAPH;

// Handle 0 ends the attack, 1 ends the decay, and 2 begins the release.
Point envelope_handle(const Widget *widget, int handle);

#endif
