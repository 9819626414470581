// The Slots page: which source moves which target, and how far.
#ifndef UI_PAGES_SLOTS_H
#define UI_PAGES_SLOTS_H

#include "ui/pages/cards.h"

void lay_out_slots(const Layout *layout);

#endif
