// A bend wheel, a mod wheel or a pressure pad.
#ifndef UI_WIDGETS_WHEEL_H
#define UI_WIDGETS_WHEEL_H

#include "ui/model/audition.h"
#include "ui/toolkit/tree.h"

enum { WHEEL_WIDTH = 34 };

void add_wheel(WidgetTree *tree, Rect rect, Audition *audition, Wheel wheel);

#endif
