// The popup into which a control's value is typed.
#ifndef UI_WIDGETS_VALUE_FIELD_H
#define UI_WIDGETS_VALUE_FIELD_H

#include "ui/toolkit/widget.h"

void open_value_field(const Widget *control, Rect rect);

#endif
