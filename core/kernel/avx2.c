#define LANES 8
#include "core/kernel/focus_pass.h"
#include "core/kernel/motion_pass.h"
#include "core/kernel/tone_pass.h"

const Kernel avx2_build = {"avx2", motion_pass, focus_pass, tone_pass};
