// A chorus of four voices, two on each side. It is used as effects.h describes.
#ifndef CORE_EFFECTS_CHORUS_H
#define CORE_EFFECTS_CHORUS_H

#include "core/dsp/delay_line.h"
#include "core/effects/ramp.h"

// The wet sound depends on the mix too, since it leaves the bass and the middle to the dry sound.
typedef struct {
  float mix, hertz, depth;
} ChorusSettings;

typedef struct {
  EffectClock clock;
  DelayLines lines;
  Smoother mix, hertz, depth;
  Quad phase;
  Ramp delays, shape;
  Quad bass, lower_bass; // the crossover's two poles, for each voice
} Chorus;

bool chorus_init(Chorus *chorus, EffectClock clock);
void chorus_free(Chorus *chorus);
void chorus_start(Chorus *chorus, const ChorusSettings *settings);
void chorus_tick(Chorus *chorus, const ChorusSettings *settings);
void chorus_process(Chorus *chorus, Stereo *audio, int into_tick, int frames);
int chorus_memory(const Chorus *chorus);

#endif
