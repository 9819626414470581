// The Modulation page: the slots, and the sources that have controls.
#ifndef UI_PAGES_MODULATION_H
#define UI_PAGES_MODULATION_H

#include "ui/pages/cards.h"

extern const WidgetKind SLOT; // the number and arrow of the slot that its index names

void lay_out_modulation(const Layout *layout);

#endif
