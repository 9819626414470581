// The stage, which shows the pendulum or the chaos map, and the meters beside it.
#ifndef UI_PAGES_STAGE_H
#define UI_PAGES_STAGE_H

#include "ui/pages/cards.h"
#include "ui/widgets/map_view.h"
#include "ui/widgets/pendulum_view.h"

extern const WidgetKind VIEW_TAB; // its index is 1 for the map

void lay_out_stage(const Layout *layout, PendulumView *pendulum, MapView *map);

#endif
