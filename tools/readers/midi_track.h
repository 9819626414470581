// The events of one MTrk chunk. A MidiTrack is a position in the file's bytes, and may be copied.
#ifndef TOOLS_READERS_MIDI_TRACK_H
#define TOOLS_READERS_MIDI_TRACK_H

#include <stddef.h>
#include <stdint.h>

#include "files/error.h"

typedef enum { MIDI_EVENT_OTHER, MIDI_EVENT_CHANNEL, MIDI_EVENT_TEMPO, MIDI_EVENT_END } MidiKind;

typedef struct {
  MidiKind kind;
  uint8_t bytes[3], size; // of a channel message, with its status
  uint32_t microseconds;  // a quarter note, of a tempo; never 0
} MidiEvent;

static inline bool midi_is_note_on(const MidiEvent *event) {
  return event->kind == MIDI_EVENT_CHANNEL && event->bytes[0] >> 4 == 9 && event->bytes[2];
}

typedef struct {
  const uint8_t *at, *end;
  uint64_t tick;   // of the event
  MidiEvent event; // the one last read
  uint8_t running_status;
  bool cut_short; // the file ends well before the chunk should
} MidiTrack;

// Reads the next event, which is MIDI_EVENT_END also where the track lacks its end-of-track.
bool midi_track_advance(MidiTrack *track, Error *error);

uint32_t midi_big_endian(const uint8_t *bytes, int count);

#endif
