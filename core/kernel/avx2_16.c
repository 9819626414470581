#define KERNEL_NAME kernel_avx2_16
#define LANES 16
#include "core/kernel/body.h"
