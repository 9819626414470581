// Everything that decides the samples of one rendering.
#ifndef TOOLS_CLI_RENDER_TAKE_H
#define TOOLS_CLI_RENDER_TAKE_H

#include "tools/readers/automation.h"
#include "tools/readers/midi_file.h"

enum { MIDI_KEYS = 128 };

typedef struct {
  Patch patch;
  double rate;
  uint8_t notes[MIDI_KEYS], velocity; // struck together at the start, in this order
  int note_count;
  double tempo;                 // 0 where there is no transport
  const MidiFile *midi;         // it has no tracks if there is none
  const Automation *automation; // its lanes are empty if there is none
  int64_t hold_frames;          // when the keys and pedals are released
  int64_t frames;               // the length; if it rings out, the most that it may be
  bool rings_out;               // it ends with the first silence after the hold
} Take;

#endif
