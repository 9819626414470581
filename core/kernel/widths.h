// The builds of body.h. Each runs the job's lanes from `first`, as many as its name says.
#ifndef CORE_KERNEL_WIDTHS_H
#define CORE_KERNEL_WIDTHS_H

#include "core/kernel/kernel.h"

void kernel_baseline_4(const KernelJob *job, int first);
void kernel_baseline_8(const KernelJob *job, int first);
void kernel_avx2_8(const KernelJob *job, int first);
void kernel_avx2_16(const KernelJob *job, int first);

#endif
