// What the plugin keeps for its window, as one text that goes into the project.
#ifndef UI_MODEL_LABEL_H
#define UI_MODEL_LABEL_H

#include "ui/model/history.h"

typedef struct {
  SoundName name;
  Spare spare;
} Label;

bool same_label(const Label *a, const Label *b);
// The caller frees it. NULL if memory is short.
char *label_to_text(const Label *label);
// What is missing from the text, or cannot be read, is empty in the result.
Label label_from_text(const char *text);

#endif
