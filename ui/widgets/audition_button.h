// The button that holds a note, or launches the drone again.
#ifndef UI_WIDGETS_AUDITION_BUTTON_H
#define UI_WIDGETS_AUDITION_BUTTON_H

#include "ui/toolkit/widget.h"

extern const WidgetKind AUDITION; // it needs an editor, and its subject is the Audition

// An effect's drone is heard through its input instead.
static inline bool needs_audition(const Editor *editor) {
  return !is_effect(editor) || !is_drone(editor);
}

#endif
