// The builds of body.h.
#ifndef CORE_KERNEL_BUILDS_H
#define CORE_KERNEL_BUILDS_H

#include "core/kernel/kernel.h"

void kernel_run_baseline(const KernelJob *job); // SSE2 or NEON
void kernel_run_avx2(const KernelJob *job);

#endif
