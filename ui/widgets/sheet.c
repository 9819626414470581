#include "ui/widgets/sheet.h"

enum { ITEM_WIDTH = 132, ITEM_HEIGHT = 24, MOST_ROWS = 14, PADDING = 5, SHADOW = 10 };

static void draw_sheet(Canvas *canvas, const Widget *widget) {
  for (int inset = 0; inset < SHADOW; inset += 2)
    draw_box(canvas, rect_inset(widget->rect, inset, inset), 18 - inset, faded(HEX(0), 0.07));
  const Rect sheet = rect_inset(widget->rect, SHADOW, SHADOW);
  draw_box(canvas, sheet, 7, COLOUR_RAISED);
  draw_outline(canvas, sheet, 7, COLOUR_LINE);
}

static void dismiss(const Widget *widget, const Pointer *pointer) {
  if (!rect_holds(rect_inset(widget->rect, SHADOW, SHADOW), pointer->at)) close_popup(widget->tree);
}

static const WidgetKind SHEET = {.draw = draw_sheet, .press = dismiss};

Rect open_sheet(WidgetTree *tree, Rect wanted) {
  enum { HELP_LINE_HEIGHT = 34 };
  wanted.x = fmin(wanted.x, tree->bounds.w - wanted.w - SHADOW - 2);
  wanted.y = fmin(wanted.y, tree->bounds.h - wanted.h - HELP_LINE_HEIGHT);
  begin_popup(tree);
  add_widget(tree, &SHEET, rect_inset(wanted, -SHADOW, -SHADOW), "");
  return wanted;
}

ItemGrid open_item_grid(const Widget *opener, int count) {
  const int columns = (count + MOST_ROWS - 1) / MOST_ROWS, rows = (count + columns - 1) / columns;
  const Rect wanted = {opener->rect.x, opener->rect.y + opener->rect.h + 3,
                       columns * ITEM_WIDTH + 2 * PADDING, rows * ITEM_HEIGHT + 2 * PADDING};
  return (ItemGrid){open_sheet(opener->tree, wanted), rows};
}

Rect item_rect(ItemGrid grid, int index) {
  const int column = index / grid.rows, row = index % grid.rows;
  return (Rect){grid.sheet.x + PADDING + column * ITEM_WIDTH,
                grid.sheet.y + PADDING + row * ITEM_HEIGHT, ITEM_WIDTH, ITEM_HEIGHT};
}
