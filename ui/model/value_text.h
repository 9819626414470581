// A control's value as the window shows it and takes it. A slot's amount is in semitones while the
// slot moves the pitch.
#ifndef UI_MODEL_VALUE_TEXT_H
#define UI_MODEL_VALUE_TEXT_H

#include "core/params/param_text.h"

void value_format(const Patch *patch, ParamId id, char text[PARAM_TEXT_SIZE]);

// A bare number takes the unit that is shown: 10 means 10 ms while the knob reads "5.0 ms". One
// that is then out of range, like 800 for "2.00 kHz", is in the control's own unit. An error begins
// with the control's symbol and a colon.
bool value_parse(const Patch *patch, ParamId id, const char *typed, float *value,
                 char error[PARAM_ERROR_SIZE]);

#endif
