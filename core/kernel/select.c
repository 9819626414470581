#include <stdlib.h>
#include <string.h>

#include "core/kernel/widths.h"

// A step waits on its own results, so two vectors at once cost little more than one.
static void run_baseline(const KernelJob *job) {
  for (int first = 0; first < job->lanes; first += 8)
    (job->lanes - first > 4 ? kernel_baseline_8 : kernel_baseline_4)(job, first);
}

const Kernel kernel_baseline = {"baseline", run_baseline};

#ifdef __x86_64__
static void run_avx2(const KernelJob *job) {
  (job->lanes > 8 ? kernel_avx2_16 : kernel_avx2_8)(job, 0);
}

const Kernel *kernel_avx2(void) {
  static const Kernel kernel = {"avx2", run_avx2};
  return __builtin_cpu_supports("avx2") ? &kernel : NULL;
}
#else
const Kernel *kernel_avx2(void) { return NULL; }
#endif

const Kernel *kernel_select(void) {
  const char *forced = getenv("SWIPPLE_KERNEL");
  const Kernel *fast = kernel_avx2();
  return !fast || (forced && strcmp(forced, kernel_baseline.name) == 0) ? &kernel_baseline : fast;
}
