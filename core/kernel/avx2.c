#define KERNEL_NAME kernel_run_avx2
#define LANES 8
#include "core/kernel/passes.h"
