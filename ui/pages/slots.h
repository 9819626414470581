// The Slots page: which source moves which target, and how far.
#ifndef UI_PAGES_SLOTS_H
#define UI_PAGES_SLOTS_H

#include "ui/pages/cards.h"

extern const WidgetKind SLOT; // the number and arrow of the slot that its index names

void lay_out_slots(const Layout *layout);

#endif
