// The Effects page: what follows the voices.
#ifndef UI_PAGES_EFFECTS_H
#define UI_PAGES_EFFECTS_H

#include "ui/pages/cards.h"

void lay_out_effects(const Layout *layout);

#endif
