#include "ui/model/featured.h"

#include <string.h>

static const char *const FEATURED[] = {"Acid Bass",      "Twin Reese",    "Wobble Bass",
                                       "Edge of Chaos",  "Tearing Sync",  "Bowed Strings",
                                       "Pendulum Choir", "Chaos Harp",    "Kalimba",
                                       "Gong",           "Damping Study", "Deep Space"};

bool is_featured(const char *name) {
  for (size_t i = 0; i < sizeof FEATURED / sizeof *FEATURED; i++)
    if (strcmp(FEATURED[i], name) == 0) return true;
  return false;
}
