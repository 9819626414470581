// Undo, redo, and the A and B comparison. Each needs an editor.
#ifndef UI_WIDGETS_EDIT_BUTTONS_H
#define UI_WIDGETS_EDIT_BUTTONS_H

#include "ui/toolkit/widget.h"

extern const WidgetKind HISTORY_BUTTON; // its index is -1 for undo, and 1 for redo
extern const WidgetKind SIDE_BUTTON;    // its index is 0 for A, and 1 for B
extern const WidgetKind COPY_BUTTON;

#endif
