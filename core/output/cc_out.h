// Sway as two MIDI controllers, for hosts without control voltages.
#ifndef CORE_OUTPUT_CC_OUT_H
#define CORE_OUTPUT_CC_OUT_H

#include "core/engine.h"
#include "core/mod/modulators.h"

typedef struct {
  MidiOut queue[ENGINE_MIDI_OUT_MAX];
  size_t queued;
  uint8_t sent[2][3]; // the last message of each
  int wait_frames;
} CcOut;

// Has both sent afresh at the next tick.
void cc_out_restart(CcOut *cc);

void cc_out_tick(CcOut *cc, const Controls *controls, const Clock *clock, const Sway *sway,
                 uint32_t frame);

#endif
