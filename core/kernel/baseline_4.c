#define KERNEL_NAME kernel_baseline_4
#define LANES 4
#include "core/kernel/body.h"
