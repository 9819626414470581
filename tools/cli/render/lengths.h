// How long `swipple render` holds its notes, and how long its file or loop is.
#ifndef TOOLS_CLI_RENDER_LENGTHS_H
#define TOOLS_CLI_RENDER_LENGTHS_H

#include "tools/cli/batch/plan.h"

// Sets the take's lengths, and the batch's loop.
bool lengths_choose(Request *request, Batch *batch, Error *error);

#endif
