#include "ui/model/featured.h"

#include <string.h>

static const char *const FEATURED[] = {
    "Hornet Nest",   "Tamed Beast", "Comet Tail", "Tightrope", "Aurora",      "Gradual Calm",
    "Whisper Choir", "Swing Piano", "Spark Harp", "Gong",      "Sway Melody", "Cinema Impact"};

bool is_featured(const char *name) {
  for (size_t i = 0; i < sizeof FEATURED / sizeof *FEATURED; i++)
    if (strcmp(FEATURED[i], name) == 0) return true;
  return false;
}
