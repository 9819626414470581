#include <stdlib.h>
#include <string.h>

#include "core/kernel/builds.h"

const Kernel kernel_baseline = {"baseline", kernel_run_baseline};

const Kernel *kernel_avx2(void) {
#ifdef __x86_64__
  static const Kernel kernel = {"avx2", kernel_run_avx2};
  if (__builtin_cpu_supports("avx2")) return &kernel;
#endif
  return NULL;
}

const Kernel *kernel_select(void) {
  const char *forced = getenv("SWIPPLE_KERNEL");
  const Kernel *fast = kernel_avx2();
  return !fast || (forced && strcmp(forced, kernel_baseline.name) == 0) ? &kernel_baseline : fast;
}
