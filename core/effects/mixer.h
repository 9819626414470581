// What surrounds each effect: it guards the input, mixes wet with dry, and says when to sleep.
#ifndef CORE_EFFECTS_MIXER_H
#define CORE_EFFECTS_MIXER_H

#include "core/effects/ramp.h"

typedef struct {
  Smoother mix;
  float opening; // 0 to 1, as the input fades in
  Ramp gains;
  bool stirred;                 // in this tick there was input, or wet sound that counts
  int quiet_frames, dry_frames; // since it was last stirred; since the mix reached 0
} Mixer;

// From silence, the mix is there at once. In the middle of a sound it rises from 0, and the input
// fades in, so that the echoes do not begin with an edge.
void mixer_start(Mixer *mixer, const EffectClock *clock, float mix, bool mid_sound);

// Fades the input in again, after the effect was emptied under it.
void mixer_reopen(Mixer *mixer);

// Returns false once the effect can sleep. `memory` is the effect's, in frames.
bool mixer_tick(Mixer *mixer, const EffectClock *clock, float mix, int memory);

// Writes the effect's input, which is finite and bounded whatever `audio` holds.
void mixer_send(Mixer *mixer, const Stereo *audio, Stereo *send, int into_tick, int frames);
void mixer_return(Mixer *mixer, Stereo *audio, const Stereo *wet, int into_tick, int frames);

#endif
