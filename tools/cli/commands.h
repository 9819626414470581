// The commands of `swipple`.
#ifndef TOOLS_CLI_COMMANDS_H
#define TOOLS_CLI_COMMANDS_H

#include "tools/cli/options.h"

extern const Command render_command, process_command, pack_command, wavetable_command,
    simulate_command, presets_command, params_command;

#endif
