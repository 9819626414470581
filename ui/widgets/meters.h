// The waveform, the spectrum and the two meters beside the stage. Each needs the telemetry.
#ifndef UI_WIDGETS_METERS_H
#define UI_WIDGETS_METERS_H

#include "ui/toolkit/widget.h"

extern const WidgetKind WAVEFORM, SPECTRUM, CHAOS_METER;
extern const WidgetKind LEVEL_METER; // its index is 1 for an effect's input

#endif
