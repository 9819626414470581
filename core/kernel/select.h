// The builds of the kernel, and the choice between them.
#ifndef CORE_KERNEL_SELECT_H
#define CORE_KERNEL_SELECT_H

#include "core/kernel/kernel.h"

const Kernel *kernel_baseline(void); // SSE2 or NEON
const Kernel *kernel_avx2(void);     // NULL where this CPU lacks it

// The fastest, unless SWIPPLE_KERNEL names another that this CPU can run. Not the audio thread.
const Kernel *kernel_select(void);

#endif
