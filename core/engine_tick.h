// The engine's control work, which comes between spans of audio. Audio thread.
#ifndef CORE_ENGINE_TICK_H
#define CORE_ENGINE_TICK_H

#include "core/engine_state.h"

// Does all that is due at `frame`, and returns how many frames may then be rendered in one span.
int engine_prepare_span(Engine *e, const EngineBuffers *buffers, uint32_t frame);

#endif
