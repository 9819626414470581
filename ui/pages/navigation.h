// Which page stands on the right of the window.
#ifndef UI_PAGES_NAVIGATION_H
#define UI_PAGES_NAVIGATION_H

#include "ui/toolkit/tree.h"

typedef enum {
  PAGE_SOUND,
  PAGE_PHYSICS,
  PAGE_MODULATORS,
  PAGE_SLOTS,
  PAGE_EFFECTS,
  PAGE_PLAY,
  PAGE_SETUP,
  PAGE_MORE,
  PAGE_PRESETS,
  PAGE_FILES,
  PAGE_COUNT
} Page;

typedef struct {
  WidgetTree *tree;
  Page page;
  Page last_controls; // the last page of controls, to which the Presets page returns
  Page last_tab;      // to which the file page returns
} Navigation;

static inline void show_page(Navigation *navigation, Page page) {
  if (page < PAGE_PRESETS) navigation->last_controls = page;
  if (page < PAGE_FILES) navigation->last_tab = page;
  navigation->page = page;
  navigation->tree->layout_stale = true;
}

static inline void leave_page(Navigation *navigation) {
  show_page(navigation,
            navigation->page == PAGE_FILES ? navigation->last_tab : navigation->last_controls);
}

#endif
