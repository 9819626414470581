// A modulation source, which is dragged onto a knob to fill a slot. Each needs an editor and the
// telemetry.
#ifndef UI_WIDGETS_SOURCE_CHIP_H
#define UI_WIDGETS_SOURCE_CHIP_H

#include "ui/toolkit/widget.h"

extern const WidgetKind SOURCE_CHIP;  // its index is its source
extern const WidgetKind MORE_SOURCES; // opens a list of them all

#endif
