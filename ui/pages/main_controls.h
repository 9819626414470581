// The controls under the stage, which stay on show with every page.
#ifndef UI_PAGES_MAIN_CONTROLS_H
#define UI_PAGES_MAIN_CONTROLS_H

#include "ui/model/chaos_map.h"
#include "ui/pages/cards.h"

void lay_out_main_controls(const Layout *layout, ChaosMap *map);

#endif
