// The rows of the browser's results. The subject of each is the Browser.
#ifndef UI_WIDGETS_PRESET_LIST_H
#define UI_WIDGETS_PRESET_LIST_H

#include "ui/model/browser.h"
#include "ui/toolkit/widget.h"

extern const WidgetKind PRESET_ROW; // its index counts from the first result on show

// NULL if the results end before this row.
const Entry *entry_of_row(const Widget *row);

#endif
