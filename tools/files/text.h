// The former place of files/text.h.
#include "files/text.h"
