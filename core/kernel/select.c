#include "core/kernel/select.h"

#include <stdlib.h>
#include <string.h>

extern const Kernel baseline_build, avx2_build;

const Kernel *kernel_baseline(void) { return &baseline_build; }

const Kernel *kernel_avx2(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return &avx2_build;
#endif
  return NULL;
}

const Kernel *kernel_select(void) {
  const char *forced = getenv("SWIPPLE_KERNEL");
  const Kernel *fast = kernel_avx2();
  return !fast || (forced && strcmp(forced, baseline_build.name) == 0) ? &baseline_build : fast;
}
