// The Modulators page: the sources that have controls.
#ifndef UI_PAGES_MODULATORS_H
#define UI_PAGES_MODULATORS_H

#include "ui/pages/cards.h"

void lay_out_modulators(const Layout *layout);

#endif
