#include "ui/pages/more.h"

#include "ui/widgets/frame.h"
#include "ui/widgets/knob.h"
#include "ui/widgets/menu.h"

static void draw_name(Canvas *canvas, const Widget *widget) {
  draw_text(canvas, widget->rect, widget->label, FONT_BODY, ALIGN_LEFT, COLOUR_LABEL);
}

static const WidgetKind NAME = {.backdrop = draw_name};

void lay_out_more(const Layout *layout, const bool placed[PARAM_COUNT]) {
  enum { NAME_WIDTH = 116, TALLEST_ROW = 32 };
  int count = 0, next = 0;
  for (ParamId id = 0; id < PARAM_COUNT; id++) count += !placed[id];
  const int rows = (count + 1) / 2;
  const Rect area = rect_inset(PAGE_AREA, 12, 12);
  add_widget(layout->tree, &CARD, PAGE_AREA, "");
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    if (placed[id]) continue;
    const int column = next / rows, row = next % rows;
    const double height = fmin(TALLEST_ROW, floor(area.h / rows));
    const Rect name = {area.x + column * (area.w + GAP) / 2, area.y + row * height, NAME_WIDTH,
                       height};
    add_widget(layout->tree, &NAME, name, param_table[id].name);
    const Rect rect = {name.x + name.w, name.y, (area.w - GAP) / 2 - name.w, height - 2};
    add_control(layout, param_table[id].choices ? &MENU : &SLIDER, rect, id, "");
    next++;
  }
}
