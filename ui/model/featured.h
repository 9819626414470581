// The dozen factory presets that the browser opens on.
#ifndef UI_MODEL_FEATURED_H
#define UI_MODEL_FEATURED_H

#include <stdbool.h>

bool is_featured(const char *name);

#endif
