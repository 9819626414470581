// Written by `make generate` from core/ports.def and presets/. Do not edit.
#include "core/presets.h"

_Static_assert(PARAM_COUNT == 98, "the controls have changed: run `make generate`");

// clang-format off
const Preset factory_presets[] = {
  {"Init", "Init", "A clean tone. Raise Chaos until it breaks up, then raise Damping to tame it.",
   {{0,110,0.3f,0.28f,0.5f,1,0,0,0,1,1,1,0,0,0,45,60,0,0,0,0,0,0,0.5f,0,0.5f,0,0.5f,0,0.5f,0,0,
     0,1,0,0,1,0.5f,0.3f,0,0,2000,0.2f,0.5f,0,0,1,6,0.005f,0.5f,1,0.2f,0.005f,0.5f,0,0.3f,16,0,
     1,0.5f,0,0,0,0.25f,0.7f,0,5,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,2,48,440,0,16,
     17,1}}},
};
// clang-format on

const size_t factory_preset_count = sizeof factory_presets / sizeof *factory_presets;
