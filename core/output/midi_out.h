// A MIDI message that the engine sends.
#ifndef CORE_OUTPUT_MIDI_OUT_H
#define CORE_OUTPUT_MIDI_OUT_H

#include <stdint.h>

typedef struct {
  uint32_t frame; // an index into the buffers of the engine_render call that made it
  uint8_t bytes[3];
} MidiOut;

#endif
