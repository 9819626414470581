// A bend wheel, a mod wheel or a pressure pad. Its subject is the Audition, and its index its
// Wheel.
#ifndef UI_WIDGETS_WHEEL_H
#define UI_WIDGETS_WHEEL_H

#include "ui/toolkit/widget.h"

extern const WidgetKind WHEEL;

#endif
