// The top of the window: the logo, undo, A and B, the preset bar, Audition and the tabs.
#ifndef UI_PAGES_HEADER_H
#define UI_PAGES_HEADER_H

#include "ui/pages/presets.h"

extern const WidgetKind PRESET_NAME;
extern const WidgetKind PRESET_STEP; // its index is -1 or 1
extern const WidgetKind TAB;         // its index is its page

void lay_out_header(const Layout *layout, PresetsPage *presets, bool has_more);

#endif
