// The raised surface of a popup.
#ifndef UI_WIDGETS_SHEET_H
#define UI_WIDGETS_SHEET_H

#include "ui/toolkit/tree.h"

// Begins a popup, as near to `wanted` as fits the window, and returns where it stands.
Rect open_sheet(WidgetTree *tree, Rect wanted);

// A sheet for a list, in as many columns as it needs.
typedef struct {
  Rect sheet;
  int rows;
} ItemGrid;

ItemGrid open_item_grid(const Widget *opener, int count);
Rect item_rect(ItemGrid grid, int index);

#endif
