// The bottom line: a message, or help on what is under the pointer, or else the preset's hint.
#ifndef UI_WIDGETS_HELP_LINE_H
#define UI_WIDGETS_HELP_LINE_H

#include "ui/toolkit/widget.h"

extern const WidgetKind HELP_LINE; // it needs an editor; a `help` of its own replaces the hint

#endif
