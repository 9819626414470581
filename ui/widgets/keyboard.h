// The keyboard. It needs an editor and the telemetry.
#ifndef UI_WIDGETS_KEYBOARD_H
#define UI_WIDGETS_KEYBOARD_H

#include "ui/model/audition.h"
#include "ui/model/scale.h"
#include "ui/toolkit/widget.h"

typedef struct {
  Audition *audition;
  const Scale *scale; // for the keys that it leaves unmapped
} Keys;

extern const WidgetKind KEYBOARD; // its subject is the Keys

#endif
