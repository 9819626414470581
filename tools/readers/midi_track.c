#include "tools/readers/midi_track.h"

enum {
  STATUS_BIT = 0x80,
  SYSEX = 0xf0,
  SYSEX_ESCAPE = 0xf7,
  META = 0xff,
  META_END_OF_TRACK = 0x2f,
  META_TEMPO = 0x51,
  MAX_VARIABLE_BYTES = 4
};

uint32_t midi_big_endian(const uint8_t *bytes, int count) {
  uint32_t value = 0;
  for (int i = 0; i < count; i++) value = value << 8 | bytes[i];
  return value;
}

static bool has_bytes(const MidiTrack *track, size_t count, Error *error) {
  return (size_t)(track->end - track->at) >= count ||
         error_set(error, "the track is cut short within an event");
}

static bool read_variable(MidiTrack *track, uint32_t *value, Error *error) {
  *value = 0;
  for (int i = 0; i < MAX_VARIABLE_BYTES; i++) {
    if (!has_bytes(track, 1, error)) return false;
    const uint8_t byte = *track->at++;
    *value = *value << 7 | (byte & 0x7fU);
    if (byte < STATUS_BIT) return true;
  }
  return error_set(error, "a time or length runs to more than four bytes");
}

// Skips a length and that many bytes.
static bool skip_block(MidiTrack *track, uint32_t *length, Error *error) {
  if (!read_variable(track, length, error) || !has_bytes(track, *length, error)) return false;
  track->at += *length;
  return true;
}

static bool read_meta(MidiTrack *track, Error *error) {
  if (!has_bytes(track, 1, error)) return false;
  const uint8_t type = *track->at++;
  if (type == META_END_OF_TRACK) {
    track->event.kind = MIDI_EVENT_END;
    return true;
  }
  uint32_t length;
  if (!skip_block(track, &length, error)) return false;
  if (type != META_TEMPO) return true;
  track->event.kind = MIDI_EVENT_TEMPO;
  track->event.microseconds = length >= 3 ? midi_big_endian(track->at - length, 3) : 0;
  return track->event.microseconds || error_set(error, "a tempo is empty or zero");
}

static uint8_t data_bytes_of(uint8_t status) {
  if (status < SYSEX) return status >> 4 == 0xc || status >> 4 == 0xd ? 1 : 2;
  // These belong on a cable, but recorders let them into files.
  if (status == 0xf2) return 2;
  return status == 0xf1 || status == 0xf3 ? 1 : 0;
}

static bool read_message(MidiTrack *track, uint8_t status, Error *error) {
  const uint8_t count = data_bytes_of(status);
  if (!has_bytes(track, count, error)) return false;
  track->event.bytes[0] = status;
  track->event.size = (uint8_t)(count + 1);
  for (int i = 1; i <= count; i++, track->at++) {
    if (*track->at >= STATUS_BIT)
      return error_set(error, "a message holds the value %d, above 127", *track->at);
    track->event.bytes[i] = *track->at;
  }
  // The standard has meta and SysEx events cancel running status, but sequencers rely on it.
  if (status >= SYSEX) return true;
  track->running_status = status;
  track->event.kind = MIDI_EVENT_CHANNEL;
  return true;
}

bool midi_track_advance(MidiTrack *track, Error *error) {
  uint32_t delta = 0, length;
  if (track->at < track->end && !read_variable(track, &delta, error)) return false;
  track->tick += delta;
  track->event = (MidiEvent){.kind = track->at < track->end ? MIDI_EVENT_OTHER : MIDI_EVENT_END};
  if (track->at == track->end)
    return !track->cut_short || error_set(error, "the file is cut short");
  const uint8_t status = *track->at >= STATUS_BIT ? *track->at++ : track->running_status;
  if (!status) return error_set(error, "an event has no status byte");
  if (status == META) return read_meta(track, error);
  if (status == SYSEX || status == SYSEX_ESCAPE) return skip_block(track, &length, error);
  return read_message(track, status, error);
}
