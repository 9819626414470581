// Controls that are set with one click. Each needs an editor and a param.
#ifndef UI_WIDGETS_SWITCHES_H
#define UI_WIDGETS_SWITCHES_H

#include "ui/toolkit/widget.h"

extern const WidgetKind OPTION; // one row of a short list; its index is the value that it picks
extern const WidgetKind SWITCH, LATCH;
extern const WidgetKind TRIGGER; // its subject is the Audition

// The wheel's action on a choice.
WidgetInput step_through_list;

#endif
