// The keyboard and the Audition button. Each needs an editor, and the Audition as its subject.
#ifndef UI_WIDGETS_KEYBOARD_H
#define UI_WIDGETS_KEYBOARD_H

#include "ui/toolkit/widget.h"

extern const WidgetKind KEYBOARD, AUDITION;

#endif
