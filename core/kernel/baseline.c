#define KERNEL_NAME kernel_run_baseline
#define LANES 4
#include "core/kernel/passes.h"
