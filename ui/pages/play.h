// The Play page: voices, tuning, MIDI and the keyboard.
#ifndef UI_PAGES_PLAY_H
#define UI_PAGES_PLAY_H

#include "ui/model/audition.h"
#include "ui/pages/cards.h"

void lay_out_play(const Layout *layout, Audition *audition);

#endif
