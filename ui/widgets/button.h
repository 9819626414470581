// The looks that several kinds of widget share.
#ifndef UI_WIDGETS_BUTTON_H
#define UI_WIDGETS_BUTTON_H

#include "ui/toolkit/widget.h"

void draw_button(Canvas *canvas, Rect rect, const char *label, bool lit, bool hot);
// The background of one row in a list.
void draw_row(Canvas *canvas, Rect rect, bool chosen, bool hot);
// `colour`, or grey while the control has no effect.
Colour lit_colour(const Editor *editor, ParamId id, Colour colour);

// For the `draw` of a plain button, which shows its label.
void draw_labelled_button(Canvas *canvas, const Widget *widget);
void draw_star(Canvas *canvas, Point centre, bool filled, Colour colour);

#endif
