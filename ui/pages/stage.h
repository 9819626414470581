// The stage, which shows the pendulum, and the meters beside it.
#ifndef UI_PAGES_STAGE_H
#define UI_PAGES_STAGE_H

#include "ui/pages/cards.h"
#include "ui/widgets/pendulum_view.h"

void lay_out_stage(const Layout *layout, PendulumView *pendulum);

#endif
