#include "ui/pages/main_controls.h"

#include "ui/widgets/frame.h"
#include "ui/widgets/knob.h"
#include "ui/widgets/menu.h"
#include "ui/widgets/switches.h"

enum { Y = TOP + STAGE_HEIGHT + GAP, END_WIDTH = 82, LARGE_WIDTH = 104, PADDING = 6 };

// A narrow card with one knob, and a menu or a switch in place of its title.
static void add_end(const Layout *layout, double x, const WidgetKind *kind, ParamId above,
                    ParamId knob) {
  Card card = add_card_at(layout, (Rect){x, Y, END_WIDTH, ROW}, "", "");
  add_control(layout, kind, title_slot(&card, PADDING, END_WIDTH - 2 * PADDING), above, "");
  add_cells(&card, CONTROLS(knob));
}

void lay_out_main_controls(const Layout *layout, ChaosMap *map) {
  const Rect middle = {MARGIN + END_WIDTH + GAP, Y, LEFT_WIDTH - 2 * (END_WIDTH + GAP), ROW};
  add_end(layout, MARGIN, &MENU, PARAM_MODE, PARAM_FREQUENCY);
  add_widget(layout->tree, &CARD, middle, "");
  Rect cell = {middle.x + PADDING, Y + 4, LARGE_WIDTH, ROW - 14};
  for (const ParamId *id = CONTROLS(PARAM_CHAOS, PARAM_DAMPING); *id != PARAM_NONE; id++) {
    add_control(layout, &MAP_KNOB, cell, *id, "")->subject = map;
    cell.x += cell.w;
  }
  cell = (Rect){cell.x, Y + TITLE, (middle.w - 2 * (PADDING + LARGE_WIDTH)) / 4, ROW - TITLE - 8};
  add_widget(layout->tree, &HEADING, (Rect){cell.x, Y, 2 * cell.w, TITLE}, "Edge");
  add_widget(layout->tree, &HEADING, (Rect){cell.x + 2 * cell.w, Y, 2 * cell.w, TITLE}, "Motor");
  for (const ParamId *id = CONTROLS(PARAM_FOCUS, PARAM_BREATH, PARAM_DRIVE, PARAM_LOCK);
       *id != PARAM_NONE; id++) {
    add_control(layout, &KNOB, cell, *id, "");
    cell.x += cell.w;
  }
  add_end(layout, MARGIN + LEFT_WIDTH - END_WIDTH, &LATCH, PARAM_AUTO_LEVEL, PARAM_GAIN);
}
