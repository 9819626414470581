// Chooses the rates at which pendulums run. A vector costs the same however few lanes it fills, so
// low notes ride in the spare lanes of high ones where that saves a vector. The choice assumes
// packs of PACK_LANES on every CPU, so that all give the same samples. Any thread.
#ifndef CORE_KERNEL_PLAN_H
#define CORE_KERNEL_PLAN_H

#include "core/kernel/kernel.h"

typedef struct {
  Rates least;
  int most_motion; // it may be given more steps, up to this
} Needs;

// `now` holds each pendulum's present rates on entry, and its planned ones on return.
void plan_rates(const Needs *needs, Rates *now, int count);

#endif
