// The right edge of the window, on every page: the macros, and the sources that can be dragged onto
// knobs.
#ifndef UI_PAGES_RAIL_H
#define UI_PAGES_RAIL_H

#include "ui/pages/cards.h"

void lay_out_rail(const Layout *layout);

#endif
