// Hands the pointer and the keys to the widget that they are meant for.
#ifndef UI_TOOLKIT_INPUT_H
#define UI_TOOLKIT_INPUT_H

#include "ui/toolkit/tree.h"

void input_pointer(WidgetTree *tree, Pointer pointer);
// Finds what lies under the pointer, after the widgets have moved.
void input_hover(WidgetTree *tree);

bool input_wants_keys(const WidgetTree *tree);
void input_key(WidgetTree *tree, uint32_t key);

#endif
