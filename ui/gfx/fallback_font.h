// Cairo draws from one font at a time, so a letter that the window's font lacks needs another.
#ifndef UI_GFX_FALLBACK_FONT_H
#define UI_GFX_FALLBACK_FONT_H

#include <stdint.h>

// The installed family that has this character and is most like the system's sans serif, or NULL.
// The text lasts as long as the process. Safe on any thread.
const char *fallback_family(uint32_t code);

#endif
