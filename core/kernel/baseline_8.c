#define KERNEL_NAME kernel_baseline_8
#define LANES 8
#include "core/kernel/body.h"
