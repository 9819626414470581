// A reverb: pre-delay, a diffuser, and a feedback network of 16 modulated delay lines. It is used
// as effects.h describes.
#ifndef CORE_EFFECTS_REVERB_H
#define CORE_EFFECTS_REVERB_H

#include "core/effects/tap.h"

enum { REVERB_QUADS = 4, REVERB_LINES = 4 * REVERB_QUADS, DIFFUSER_STAGES = 5 };

typedef struct {
  float decay_seconds, size, tone_hertz, predelay_seconds;
} ReverbSettings;

// Four of the network's lines.
typedef struct {
  Ramp delay, old_delay; // frames; the old one is heard while Size crossfades
  Ramp gain, pole;       // of the low-pass y = gain x + pole y, which sets the decay
  Quad damped, phase;
} ReverbQuad;

typedef struct {
  EffectClock clock;
  DelayLines early, diffuser, network;
  int diffuser_frames[4 * DIFFUSER_STAGES];
  Tap predelay;
  ReadHead longest; // of the network's lines; the others keep their ratios to it
  Smoother decay_seconds, tone_hertz;
  double designed_seconds; // the longest line that the gains were made for
  Ramp shared;
  ReverbQuad quad[REVERB_QUADS];
  Quad toned, rumble; // left and right, in the first two lanes
  // The diffuser and the network work on runs of four frames, which wait here.
  Stereo run_in[4], run_out[4];
} Reverb;

bool reverb_init(Reverb *reverb, EffectClock clock);
void reverb_free(Reverb *reverb);
void reverb_start(Reverb *reverb, const ReverbSettings *settings);
void reverb_tick(Reverb *reverb, const ReverbSettings *settings);
void reverb_process(Reverb *reverb, Stereo *audio, int into_tick, int frames);
int reverb_memory(const Reverb *reverb);

#endif
