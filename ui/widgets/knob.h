// Knobs and sliders. Each needs an editor, a param and the telemetry.
#ifndef UI_WIDGETS_KNOB_H
#define UI_WIDGETS_KNOB_H

#include "ui/toolkit/widget.h"

extern const WidgetKind KNOB, SLIDER;
// A macro's small knob, labelled by what it moves. Its index is its ModSource.
extern const WidgetKind MACRO_KNOB;
// The large knob of Chaos or Damping, with the map along its scale. Its subject is the ChaosMap.
extern const WidgetKind MAP_KNOB;

#endif
