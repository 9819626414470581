// The MIDI messages that the engine makes, until the host takes them. Audio thread.
#ifndef CORE_OUTPUT_MIDI_OUT_H
#define CORE_OUTPUT_MIDI_OUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/params/limits.h"

typedef struct {
  // An index into the buffers of the engine_render call that made it. It is 0 if another call made
  // it, and then means the next frame to be rendered.
  uint32_t frame;
  uint8_t bytes[3];
} MidiOut;

typedef struct {
  MidiOut message[ENGINE_MIDI_OUT_MAX];
  size_t count;
  uint32_t frame; // for those added next
} MidiQueue;

// Returns false if it is full.
static inline bool midi_queue_add(MidiQueue *queue, int status, int first, int second) {
  if (queue->count == ENGINE_MIDI_OUT_MAX) return false;
  queue->message[queue->count++] =
      (MidiOut){queue->frame, {(uint8_t)status, (uint8_t)first, (uint8_t)second}};
  return true;
}

#endif
