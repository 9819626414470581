// An ADSR envelope. Each stage takes exactly its time, so a release ends in exact silence.
#ifndef CORE_DSP_ENVELOPE_H
#define CORE_DSP_ENVELOPE_H

#include "core/dsp/maths.h"

typedef enum { STAGE_ATTACK, STAGE_DECAY, STAGE_SUSTAIN, STAGE_RELEASE, STAGE_DONE } EnvelopeStage;

// All zero is the start of the attack.
typedef struct {
  EnvelopeStage stage;
  float progress; // through the stage, 0 to 1
  float level, released_from;
} Envelope;

typedef struct {
  float attack, decay, sustain, release; // seconds, but for the sustain
} Adsr;

// The shapes, for a progress from 0 to 1. The fall is 48 dB of an exponential, lowered to end at 0.
static inline float envelope_rise(float progress) { return progress * (2 - progress); }
static inline float envelope_fall(float progress) {
  return (exp2_of(8 - 8 * progress) - 1) * (1.0f / 255);
}

static inline void envelope_release(Envelope *e) {
  if (e->stage < STAGE_RELEASE) *e = (Envelope){STAGE_RELEASE, 0, e->level, e->level};
}

static inline void envelope_advance(Envelope *e, Adsr adsr, float seconds) {
  if (e->stage != STAGE_SUSTAIN && e->stage != STAGE_DONE) {
    const float lengths[] = {adsr.attack, adsr.decay, 0, adsr.release};
    e->progress += seconds / lengths[e->stage];
    if (e->progress >= 1) {
      e->stage++;
      e->progress = 0;
    }
  }
  switch (e->stage) {
  case STAGE_ATTACK: e->level = envelope_rise(e->progress); break;
  case STAGE_DECAY: e->level = mixf(adsr.sustain, 1, envelope_fall(e->progress)); break;
  case STAGE_SUSTAIN: e->level = adsr.sustain; break;
  case STAGE_RELEASE: e->level = e->released_from * envelope_fall(e->progress); break;
  case STAGE_DONE: e->level = 0; break;
  }
}

#endif
