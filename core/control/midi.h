// MIDI's state: each channel's controllers, the bend ranges and the MPE zones.
#ifndef CORE_CONTROL_MIDI_H
#define CORE_CONTROL_MIDI_H

#include <stddef.h>
#include <stdint.h>

#include "core/params/params.h"

enum { MIDI_CHANNELS = 16, NO_CHANNEL = -1 };

// What a player's hand does to a note. Bend runs from -1 to 1, and the rest from 0 to 1.
typedef struct {
  float bend, pressure, slide, wheel;
} Expression;

typedef struct {
  Expression expression;
  bool pedal;
  uint8_t rpn_high, rpn_low;
} Channel;

typedef struct {
  Channel channel[MIDI_CHANNELS];
  int lower_members, upper_members;    // of the MPE zones whose masters are channels 1 and 16
  float bend_range, member_bend_range; // semitones
} Midi;

typedef enum {
  ACT_NOTHING,
  ACT_NOTE_ON,
  ACT_NOTE_OFF,
  ACT_KEY_PRESSURE,
  ACT_PEDAL_UP,
  ACT_NOTES_OFF,
  ACT_SOUND_OFF,
  ACT_RESET
} ActionKind;

// What a message asks of the voices.
typedef struct {
  ActionKind kind;
  int channel, note;
  float value; // velocity or pressure, 0 to 1
} Action;

void midi_init(Midi *midi, const Patch *ports);

// A `setup_` port that has just changed wins over whatever a message had set.
void midi_follow_port(Midi *midi, ParamId id, float value);

Action midi_read(Midi *midi, const uint8_t *bytes, size_t size);

// The master of the MPE zone that has this channel as a member, or NO_CHANNEL.
static inline int midi_master(const Midi *midi, int channel) {
  if (channel >= 1 && channel <= midi->lower_members) return 0;
  return channel <= 14 && channel >= 15 - midi->upper_members ? 15 : NO_CHANNEL;
}

// Whether a message on `channel` acts on the notes of `target`.
static inline bool midi_reaches(const Midi *midi, int channel, int target) {
  return channel == target || midi_master(midi, target) == channel;
}

bool midi_pedal_down(const Midi *midi, int channel);

#endif
