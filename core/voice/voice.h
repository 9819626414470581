// One note, or the drone: what was played, its own modulation, and its oscillator. Audio thread.
#ifndef CORE_VOICE_VOICE_H
#define CORE_VOICE_VOICE_H

#include "core/voice/oscillator.h"

typedef enum {
  VOICE_FREE,
  VOICE_DUE, // it is launched at the next frame
  VOICE_LIVE,
  VOICE_FADING // it has been stolen or stopped, and is gone within 5 ms
} VoiceLife;

typedef struct {
  int channel, number; // the channel is NO_CHANNEL for the drone
  float velocity;
} Note;

typedef struct {
  VoiceLife life;
  int fade_left; // frames

  Note note;
  uint64_t serial; // rises with each note
  bool key_down, released;
  float glide_speed; // semitones a second, on the way to note.number
  float key_pressure;
  Expression own; // its channel's, as of the last time that its key was down

  VoiceSources sources;
  float bloom; // 0 to 1: how far the twin has opened

  Oscillator oscillator;
} Voice;

// Launches a due voice, `frames` before the next tick. `count` picks its random values.
void voice_launch(Voice *voice, const Context *context, LanePool *pool, uint32_t count, int frames);

// At every tick, for a live or fading voice. It may end up free.
void voice_tick(Voice *voice, const Context *context, LanePool *pool);

void voice_glide(Voice *voice, const Context *context, float from_key);
void voice_fade(Voice *voice, const Context *context);
void voice_free(Voice *voice, LanePool *pool);

#endif
