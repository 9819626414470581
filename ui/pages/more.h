// The More page, which holds every control that no other page has. So a new port can be used at
// once. While there is none, the page has no tab.
#ifndef UI_PAGES_MORE_H
#define UI_PAGES_MORE_H

#include "ui/pages/cards.h"

void lay_out_more(const Layout *layout, const bool placed[PARAM_COUNT]);

#endif
