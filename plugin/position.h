// From the host's time:Position to the engine's Transport. Safe on the audio thread.
#ifndef PLUGIN_POSITION_H
#define PLUGIN_POSITION_H

#include "core/engine.h"
#include "plugin/atoms.h"

// What the host last said, in its own beats. A message may hold only what has changed.
typedef struct {
  double speed, beats_per_minute, beats_per_bar;
  double beat_unit; // 4 for quarter notes, 8 for eighths
  double beat;      // from the start of the piece
  bool from_ardour;
} Position;

// Stopped at the start, in 4/4 at 120 beats a minute.
Position position_initial(void);

// Takes in one message, and ignores its fields that are missing or senseless.
Transport position_update(Position *position, const Uris *uris, const LV2_Atom_Object *message,
                          double sample_rate);

#endif
