// Keeps a voice's lanes in step with its controls: their coefficients, their tier, the twin, and
// their gains.
#ifndef CORE_VOICE_OSCILLATOR_H
#define CORE_VOICE_OSCILLATOR_H

#include "core/voice/voice.h"

// Aims the lanes at where they should be in `frames`. A voice with none gets them, and is let go.
// Returns whether another call with the same inputs would do nothing.
bool sounding_update(Voice *voice, Stage *stage, const VoiceInputs *inputs, int frames);

void sounding_aim_gains(Voice *voice, Rack *rack, int frames);

#endif
