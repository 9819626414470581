// Which page stands on the right of the window.
#ifndef UI_PAGES_NAVIGATION_H
#define UI_PAGES_NAVIGATION_H

#include "ui/toolkit/tree.h"

typedef enum {
  PAGE_SOUND,
  PAGE_PHYSICS,
  PAGE_MODULATION,
  PAGE_PLAY,
  PAGE_MORE,
  PAGE_PRESETS,
  PAGE_OPEN,
  PAGE_SAVE,
  PAGE_COUNT
} Page;

typedef struct {
  WidgetTree *tree;
  Page page;
  Page last_controls; // the last page of controls, to which the others return
} Navigation;

static inline void show_page(Navigation *navigation, Page page) {
  if (page < PAGE_PRESETS) navigation->last_controls = page;
  navigation->page = page;
  navigation->tree->layout_stale = true;
}

static inline void leave_page(Navigation *navigation) {
  show_page(navigation, navigation->last_controls);
}

#endif
