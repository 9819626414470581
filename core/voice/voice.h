// One note, or the drone: its envelopes and modulation, and the one or two lanes that sound it.
#ifndef CORE_VOICE_VOICE_H
#define CORE_VOICE_VOICE_H

#include "core/control/midi.h"
#include "core/dsp/envelope.h"
#include "core/dsp/random.h"
#include "core/mod/matrix.h"
#include "core/mod/modulators.h"
#include "core/voice/tone_coefficients.h"

// All that voices read and do not own.
typedef struct {
  Clock clock;
  Controls controls;
  Matrix matrix;
  Modulators modulators;
  Midi midi;
  float cv_pitch, cv_pitch_peak; // factors, as in Situation
  float cv_damping, cv_chaos;
  uint32_t changes; // rises with any message, and any change of the controls or the CV
  float expression_lag;
  Rack rack;
} Stage;

typedef enum {
  VOICE_FREE,
  VOICE_DUE, // it starts at the next frame
  VOICE_LIVE,
  VOICE_FADING // it has been stolen or stopped, and is gone within 5 ms
} VoiceLife;

typedef struct {
  int channel, number; // NO_CHANNEL for the drone
  float velocity;
} Note;

// What the coefficients were last made from, so that a steady voice costs no control work.
typedef struct {
  uint32_t revision;
  float semitones, filter_octaves, detune;
  float cv_pitch, cv_pitch_peak, cv_damping, cv_chaos;
  float offset[TARGET_COUNT];
} VoiceInputs;

typedef struct {
  VoiceLife life;
  Note note;
  uint64_t serial; // rises with each note
  bool key_down, released;
  float key, glide_speed; // in semitones, and semitones a second, on the way to note.number
  float key_pressure;
  Expression own;    // its channel's, as of the last time that its key was down
  Expression smooth; // with its zone's, and the bend in semitones
  float draw[NOTE_DRAWS];
  Envelope amp, mod;
  float bloom; // 0 to 1
  float release_energy, drive_so_far;
  int fade_left; // frames

  VoiceInputs inputs;
  bool calm;             // only its envelopes move,
  uint32_t changes_seen; // as long as the stage's count is this
  int unsettled;         // ticks for which the lanes must still be aimed
  Patch patch;           // with its modulation
  Body body;
  Level level;
  float pitch;  // Hz
  float demand; // steps a frame
  float gain;
  float coefficient[COEFFICIENT_ROWS];
  int tier;
  float seconds_overfed; // for which a lower tier would have done

  Lane lane[2];
  int lanes;
} Voice;

// Lets a due voice go, `frames` before the next tick. `count` picks its random values.
void voice_start(Voice *voice, Stage *stage, uint32_t count, int frames);

// At every tick, for a live or fading voice. It may end up free.
void voice_tick(Voice *voice, Stage *stage);

void voice_glide(Voice *voice, const Stage *stage, float from_key);
void voice_fade(Voice *voice, const Stage *stage);
void voice_free(Voice *voice, Stage *stage);
bool voice_is_finite(const Voice *voice, Stage *stage);

#endif
