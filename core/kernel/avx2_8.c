#define KERNEL_NAME kernel_avx2_8
#define LANES 8
#include "core/kernel/body.h"
