// The Sound page: the signal's path, from the pendulum to the amp envelope.
#ifndef UI_PAGES_SOUND_H
#define UI_PAGES_SOUND_H

#include "ui/pages/cards.h"

void lay_out_sound(const Layout *layout);

#endif
