#include "ui/pages/main_controls.h"

#include "ui/widgets/frame.h"
#include "ui/widgets/knob.h"

void lay_out_main_controls(const Layout *layout) {
  static const ParamId LARGE[] = {PARAM_CHAOS, PARAM_DAMPING, PARAM_DRIVE, PARAM_LOCK};
  enum { Y = TOP + STAGE_HEIGHT + GAP, NARROW = COLUMN - GAP, WIDE = 2 * COLUMN - GAP };
  Card card = add_card_at(layout, (Rect){MARGIN, Y, WIDE, ROW}, param_table[PARAM_MODE].name, "");
  add_cells(&card, CONTROLS(PARAM_MODE, PARAM_FREQUENCY));
  const Rect large = {MARGIN + WIDE + GAP, Y, LEFT_WIDTH - WIDE - NARROW - 2 * GAP, ROW};
  add_widget(layout->tree, &CARD, large, "");
  const double width = (large.w - 12) / 4;
  for (int i = 0; i < 4; i++)
    add_control(layout, &LARGE_KNOB, (Rect){large.x + 6 + i * width, Y + 4, width, ROW - 14},
                LARGE[i], "");
  card = add_card_at(layout, (Rect){MARGIN + LEFT_WIDTH - NARROW, Y, NARROW, ROW},
                     group_table[GROUP_OUTPUT].name, "");
  add_cells(&card, CONTROLS(PARAM_GAIN));
}
