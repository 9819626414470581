// What holds the controls together. None of it takes input, and each shows only its label.
#ifndef UI_WIDGETS_FRAME_H
#define UI_WIDGETS_FRAME_H

#include "ui/toolkit/widget.h"

extern const WidgetKind CARD, HEADING, WELL, DIVIDER;
extern const WidgetKind LOGO; // with an index of 1, the effect's

#endif
