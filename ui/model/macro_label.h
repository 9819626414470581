// What stands under a macro's knob.
#ifndef UI_MODEL_MACRO_LABEL_H
#define UI_MODEL_MACRO_LABEL_H

#include "core/params/params.h"

enum { MACRO_LABEL_SIZE = 32 };

// The target that the macro moves furthest, with an arrow if it lowers that. An unused macro goes
// by its own name.
void macro_label(const Patch *patch, ModSource macro, char label[MACRO_LABEL_SIZE]);

#endif
