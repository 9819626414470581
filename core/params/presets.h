// The factory presets, which the build generates from presets/. Safe on any thread.
#ifndef CORE_PARAMS_PRESETS_H
#define CORE_PARAMS_PRESETS_H

#include <stddef.h>

#include "core/params/params.h"

typedef struct {
  const char *name, *bank;
  const char *hint; // one line on what to try
  Patch patch;      // apply only the controls for which param_is_sound holds
} Preset;

// Init first, then bank by bank, and by name within a bank.
extern const Preset factory_presets[];
extern const size_t factory_preset_count;

// Those of Swipple FX, likewise.
extern const Preset fx_presets[];
extern const size_t fx_preset_count;

#endif
