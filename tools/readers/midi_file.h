// Standard MIDI Files of type 0 and 1, played in order of time straight from their bytes, so that
// a long piece needs no list of events. Any number of threads may each have a MidiCursor on one
// MidiFile. Not for the audio thread.
#ifndef TOOLS_READERS_MIDI_FILE_H
#define TOOLS_READERS_MIDI_FILE_H

#include "tools/readers/midi_track.h"

#define MIDI_DEFAULT_TEMPO 120.0

typedef struct {
  MidiTrack *tracks; // each at its start
  size_t track_count;
  size_t promised_tracks;   // the count in the header, which may be wrong
  unsigned ticks_a_quarter; // 0 with SMPTE division
  double ticks_a_second;    // with SMPTE division
  double seconds;           // to the end of the longest track
  size_t notes;
} MidiFile;

// Checks every event. The bytes must outlive the file. A piece over MAX_SECONDS is refused.
bool midi_file_parse(const uint8_t *bytes, size_t size, MidiFile *file, Error *error);
void midi_file_free(MidiFile *file);

typedef struct {
  const MidiFile *file;
  MidiTrack *heap; // the tracks with events left, the one with the earliest first
  size_t count;
  uint64_t tempo_tick; // where the tempo last changed
  double tempo_seconds;
  uint32_t microseconds; // a quarter note
} MidiCursor;

// False if memory is short.
bool midi_cursor_open(MidiCursor *cursor, const MidiFile *file);
void midi_cursor_close(MidiCursor *cursor);

// False after the last event. Simultaneous events come in the order of the file.
bool midi_cursor_next(MidiCursor *cursor, MidiEvent *event, double *seconds);

#endif
