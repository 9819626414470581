// The factory presets: their browser, and the bar in the header.
#ifndef UI_PAGES_PRESETS_H
#define UI_PAGES_PRESETS_H

#include "ui/model/audition.h"
#include "ui/model/patch_name.h"
#include "ui/pages/cards.h"
#include "ui/pages/navigation.h"

typedef struct {
  Navigation *navigation;
  Audition *audition;
  PatchName *name;
  size_t bank; // the first preset of the bank on show
} Browser;

// Each needs an editor, and a Browser as its subject. A PRESET_STEP's index is -1 or 1.
extern const WidgetKind PRESET_NAME, PRESET_STEP, PRESET_BANK, PRESET_ROW;

void browse_presets(Browser *browser);
void lay_out_presets(const Layout *layout, Browser *browser);

#endif
