// Text in whichever encoding it was saved, through ICU. Not for the audio thread.
#ifndef TOOLS_READERS_DECODE_H
#define TOOLS_READERS_DECODE_H

#include "files/text.h"

TextDecoder text_decode;

#endif
