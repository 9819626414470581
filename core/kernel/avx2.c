#define LANES 8
#include "core/kernel/motion_pass.h"
#include "core/kernel/tone_pass.h"

const Kernel avx2_build = {"avx2", motion_pass, tone_pass};
