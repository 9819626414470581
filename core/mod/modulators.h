// The modulation that all voices share: Sway and the LFO, free or at the host's tempo.
#ifndef CORE_MOD_MODULATORS_H
#define CORE_MOD_MODULATORS_H

#include "core/control/controls.h"
#include "core/mod/sway.h"

typedef struct {
  Sway sway;
  float sway_before[2]; // x and y a tick ago
  double lfo_phase;     // cycles, 0 to 1
  uint32_t lfo_cycles;
  float lfo, lfo_lag;
} Modulators;

// `beat` places the synced ones in the bar.
void modulators_start(Modulators *modulators, const Controls *controls, const Clock *clock,
                      double beat);
void modulators_tick(Modulators *modulators, const Controls *controls, const Clock *clock,
                     double tempo);

#endif
