// What one paint changed, in pixels of the image.
#ifndef UI_TOOLKIT_DAMAGE_H
#define UI_TOOLKIT_DAMAGE_H

#include <stddef.h>

#include "ui/gfx/geometry.h"

enum { MOST_DAMAGE = 32 };

typedef struct {
  size_t count;
  Rect areas[MOST_DAMAGE];
  unsigned shortened; // texts that had to be cut to fit
} Damage;

#endif
