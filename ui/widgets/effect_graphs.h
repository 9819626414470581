// What each effect does to a sound, as modulation has it now. Each needs an editor, the telemetry,
// and in `shown` the effect's controls, the first of which must not be its mix.
#ifndef UI_WIDGETS_EFFECT_GRAPHS_H
#define UI_WIDGETS_EFFECT_GRAPHS_H

#include "ui/toolkit/widget.h"

extern const WidgetKind CHORUS_GRAPH, DELAY_GRAPH, REVERB_GRAPH;

#endif
