// The panel's size in its own units, which are pixels at scale 1.
#ifndef UI_PAGES_SIZE_H
#define UI_PAGES_SIZE_H

enum { PANEL_WIDTH = 1340, PANEL_HEIGHT = 666 };

#endif
