// Knobs and sliders. Each needs an editor, a param and the telemetry.
#ifndef UI_WIDGETS_KNOB_H
#define UI_WIDGETS_KNOB_H

#include "ui/toolkit/widget.h"

extern const WidgetKind KNOB, LARGE_KNOB, SLIDER;

#endif
