// Controls as modulation has them, for a widget with an editor and the telemetry.
#ifndef UI_WIDGETS_LIVE_VALUE_H
#define UI_WIDGETS_LIVE_VALUE_H

#include "ui/toolkit/widget.h"

// A control as the newest voice has it, or its setting if it is not modulated or nothing sounds.
float live_value(const Widget *widget, ParamId id);

#endif
