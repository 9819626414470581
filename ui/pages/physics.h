// The Physics page: the launch, the rods, and where the losses act.
#ifndef UI_PAGES_PHYSICS_H
#define UI_PAGES_PHYSICS_H

#include "ui/pages/cards.h"

void lay_out_physics(const Layout *layout);

#endif
