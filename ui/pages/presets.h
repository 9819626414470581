// The Presets page: the library by category, with search, and variations.
#ifndef UI_PAGES_PRESETS_H
#define UI_PAGES_PRESETS_H

#include "ui/model/browser.h"
#include "ui/pages/files.h"
#include "ui/pages/vary.h"
#include "ui/widgets/name_dialog.h"

typedef struct {
  Navigation *navigation;
  Browser browser;
  NameDialog dialog;
  Vary vary;
  Field words;
  bool typing; // the search field has the keyboard
} PresetsPage;

extern const WidgetKind CATEGORY_ROW; // its label is its category

void show_presets(PresetsPage *page);
// Loads the next or the previous preset of the list, or of all if the list has no other.
void step_presets(PresetsPage *page, int step);
void lay_out_presets(const Layout *layout, PresetsPage *page, Files *files);

#endif
