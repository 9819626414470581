#include "ui/widgets/menu.h"

#include "ui/toolkit/tree.h"
#include "ui/widgets/button.h"
#include "ui/widgets/switches.h"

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

static void draw_item(Canvas *canvas, const Widget *widget) {
  const bool chosen = choice_of(widget->editor, widget->param) == widget->index;
  draw_row(canvas, widget->rect, chosen, is_hot(widget));
  draw_text(canvas, rect_inset(widget->rect, 9, 0), widget->label, FONT_BODY, ALIGN_LEFT,
            chosen ? COLOUR_AMBER : COLOUR_TEXT);
}

static void choose(const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  editor_write(widget->editor, widget->param, (float)widget->index);
  close_popup(widget->tree);
}

static void open_menu(const Widget *widget, const Pointer *pointer) {
  (void)pointer;
  const ParamInfo *info = &param_table[widget->param];
  const int count = (int)info->max + 1, columns = (count + MOST_ROWS - 1) / MOST_ROWS;
  const int rows = (count + columns - 1) / columns;
  Rect sheet = {.w = columns * ITEM_WIDTH + 2 * PADDING, .h = rows * ITEM_HEIGHT + 2 * PADDING};
  sheet.x = fmin(widget->rect.x, widget->tree->bounds.w - sheet.w - SHADOW - 2);
  sheet.y = fmin(widget->rect.y + widget->rect.h + 3, widget->tree->bounds.h - sheet.h - 34);
  begin_popup(widget->tree);
  add_widget(widget->tree, &SHEET, rect_inset(sheet, -SHADOW, -SHADOW), "");
  for (int i = 0; i < count; i++) {
    const int column = i / rows, row = i % rows;
    const Rect rect = {sheet.x + PADDING + column * ITEM_WIDTH,
                       sheet.y + PADDING + row * ITEM_HEIGHT, ITEM_WIDTH, ITEM_HEIGHT};
    Widget *item = add_widget(widget->tree, &MENU_ITEM, rect, info->choices[i]);
    item->editor = widget->editor;
    item->param = widget->param;
    item->index = i;
  }
}

static void draw_menu(Canvas *canvas, const Widget *widget) {
  const Rect r = widget->rect;
  const int choice = choice_of(widget->editor, widget->param);
  const bool empty = choice == 0 && param_table[widget->param].group == GROUP_MATRIX;
  draw_button(canvas, r, "", false, is_hot(widget));
  draw_text(canvas, (Rect){r.x + 10, r.y, r.w - 32, r.h},
            param_table[widget->param].choices[choice], FONT_BODY, ALIGN_LEFT,
            empty ? COLOUR_MUTED : COLOUR_TEXT);
  draw_chevron(canvas, (Point){r.x + r.w - 13, r.y + r.h / 2}, 0, COLOUR_MUTED);
}

const WidgetKind MENU = {.draw = draw_menu, .press = open_menu, .wheel = step_through_list};
const WidgetKind MENU_ITEM = {.draw = draw_item, .press = choose};
