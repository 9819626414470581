#define LANES 4
#include "core/kernel/focus_pass.h"
#include "core/kernel/motion_pass.h"
#include "core/kernel/tone_pass.h"

const Kernel baseline_build = {"baseline", motion_pass, focus_pass, tone_pass};
