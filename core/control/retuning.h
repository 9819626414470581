// The pitch of each key, as a scale, MIDI tuning messages and a tuning master set it. Audio thread.
#ifndef CORE_CONTROL_RETUNING_H
#define CORE_CONTROL_RETUNING_H

#include "core/control/midi.h"
#include "core/tuning/tuning.h"

typedef struct {
  Tuning scale;   // as it was loaded
  Tuning retuned; // the scale, with the keys that messages have changed since
  Tuning master;  // overrides both, if there is one
  bool has_messages, has_master;
} Retuning;

// Undoes all tuning messages. Pitches that are not finite or beyond the limit are mended.
void retuning_set_scale(Retuning *retuning, Midi *midi, const Tuning *scale);

// NULL when the master has gone.
void retuning_set_master(Retuning *retuning, Midi *midi, const Tuning *master);

// A whole system exclusive message. Any that is no complete tuning message is ignored.
void retuning_read(Retuning *retuning, Midi *midi, int port, const uint8_t *bytes, size_t size);

static inline const Tuning *retuning_now(const Retuning *retuning) {
  return retuning->has_master ? &retuning->master : &retuning->retuned;
}

// Semitones from the key's equal-tempered pitch, with A4 at `reference` hertz.
float retuning_offset(const Retuning *retuning, const Midi *midi, int channel, int key,
                      float reference);

#endif
