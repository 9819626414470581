// The arpeggio's last notes, as a piano roll that is written over from left to right. It needs an
// editor, the telemetry, and in `shown` the gate, the swing and the rate.
#ifndef UI_WIDGETS_ARPEGGIO_GRAPH_H
#define UI_WIDGETS_ARPEGGIO_GRAPH_H

#include "ui/toolkit/widget.h"

extern const WidgetKind ARPEGGIO_GRAPH;

#endif
