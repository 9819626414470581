// What tests of notes ask of a rig that plays sines.
#ifndef TESTS_ENGINE_LISTENING_H
#define TESTS_ENGINE_LISTENING_H

#include "tests/engine/rig.h"

#define SINE "chaos=0, damping=0.5, bright=0, width=0,"

static inline bool sounds(Signal signal, double note) {
  return level_db(signal) + harmonic_db(signal, note_hertz(note), 1) > -45;
}

static inline double cents_from(Signal signal, double note) {
  return cents_off(signal, note_hertz(note), 300);
}

static inline Rig *holding(const char *settings, int note) {
  Rig *rig = rig_open(settings);
  rig_press(rig, note);
  return rig;
}

static inline bool falls_silent(Rig *rig) {
  return peak_of(rig_settled(rig)) == 0 && engine_is_silent(rig->engine);
}

// At 120 beats a minute.
static inline void set_rolling(Rig *rig, bool rolling, double beat) {
  engine_set_transport(rig->engine, (Transport){rolling, 120, .beat = beat});
}

#endif
