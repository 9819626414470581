// The card on the Presets page that tells how to play the sound.
#ifndef UI_PAGES_HINT_H
#define UI_PAGES_HINT_H

#include "ui/model/audition.h"
#include "ui/pages/cards.h"

enum { HINT_HEIGHT = 96 };

void lay_out_hint(const Layout *layout, Rect card, Audition *audition);

#endif
