// A choice among many: a box that opens a list. It needs an editor and a param.
#ifndef UI_WIDGETS_MENU_H
#define UI_WIDGETS_MENU_H

#include "ui/toolkit/widget.h"

extern const WidgetKind MENU, MENU_ITEM;

// Opens the list under any widget that sets a choice.
void open_menu(const Widget *widget, const Pointer *pointer);

#endif
