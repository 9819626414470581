// Text files as editors save them, read with libc alone, since the window runs inside a host.
#ifndef UI_MODEL_DECODE_H
#define UI_MODEL_DECODE_H

#include "files/text.h"

// UTF-16 with a byte order mark, UTF-8, or else Windows-1252.
TextDecoder decode_saved_text;

#endif
