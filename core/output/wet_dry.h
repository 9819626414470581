// The effect's last stage: the dry sound, bit for bit, and the wet sound, limited. Audio thread.
#ifndef CORE_OUTPUT_WET_DRY_H
#define CORE_OUTPUT_WET_DRY_H

#include "core/control/clock.h"
#include "core/dsp/smoother.h"

typedef struct {
  Smoother mix;
  float from; // the mix as this tick began
} WetDry;

// With `at_once` it does not glide.
void wet_dry_tick(WetDry *stage, const Clock *clock, float mix, bool at_once);

// In this tick.
static inline bool wet_dry_has_wet(const WetDry *stage) {
  return stage->from != 0 || stage->mix.now != 0;
}

// `audio` holds the wet sound if `has_wet`, and then the result. Returns how many of the wet
// samples were not finite.
uint32_t wet_dry_mix(const WetDry *stage, const Clock *clock, int into_tick, const Stereo *dry,
                     Stereo *audio, bool has_wet, int frames);

#endif
