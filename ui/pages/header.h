// The top of the window: the logo, the preset bar, Audition and the tabs.
#ifndef UI_PAGES_HEADER_H
#define UI_PAGES_HEADER_H

#include "ui/pages/files.h"
#include "ui/pages/presets.h"

extern const WidgetKind TAB; // its index is its page

void lay_out_header(const Layout *layout, Browser *browser, Files *files, bool has_more);

#endif
