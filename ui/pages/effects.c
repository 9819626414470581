#include "ui/pages/effects.h"

void lay_out_effects(const Layout *layout) {
  Card card = add_group(layout, 3, 0, 3, GROUP_OUTPUT, "");
  add_cells(&card, CONTROLS(PARAM_GAIN, PARAM_PAN, PARAM_ENABLED));
}
