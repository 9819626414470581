// The motion pass with 16 lanes in one vector.
#ifndef CORE_KERNEL_AVX512_WIDE_H
#define CORE_KERNEL_AVX512_WIDE_H

#include "core/kernel/kernel.h"

// For a job of more than PACK_LANES lanes.
void move_two_packs(const KernelJob *job);

#endif
