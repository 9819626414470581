// The bar beside a list. Its subject is the list's Scroll.
#ifndef UI_WIDGETS_SCROLL_BAR_H
#define UI_WIDGETS_SCROLL_BAR_H

#include "ui/model/scroll.h"
#include "ui/toolkit/widget.h"

enum { SCROLL_BAR_WIDTH = 14 };

extern const WidgetKind SCROLL_BAR;

void scroll_by_wheel(Scroll *scroll, const Pointer *pointer);

#endif
