// The ring around a modulated knob: how far modulation reaches, where the newest voice is, and a
// handle for each slot, which drags its amount.
#ifndef UI_WIDGETS_RING_H
#define UI_WIDGETS_RING_H

#include "ui/widgets/dial.h"

void draw_ring_of(Canvas *canvas, const Widget *knob, Dial dial);
Digest ring_digest(const Widget *knob, Dial dial);
// The slot whose handle is nearest, if `at` is on the ring. Otherwise NO_SLOT.
int ring_slot_at(const Widget *knob, Dial dial, Point at);
// Names the knob's sources.
void describe_ring(const Widget *knob, Dial dial, Help *help);

#endif
