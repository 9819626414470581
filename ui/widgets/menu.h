// A choice among many: a box that opens a list. It needs an editor and a param.
#ifndef UI_WIDGETS_MENU_H
#define UI_WIDGETS_MENU_H

#include "ui/toolkit/widget.h"

extern const WidgetKind MENU, MENU_ITEM;

#endif
