// Sway as two MIDI controllers, for hosts without control voltages.
#ifndef CORE_OUTPUT_CC_OUT_H
#define CORE_OUTPUT_CC_OUT_H

#include "core/control/controls.h"
#include "core/mod/modulators.h"
#include "core/output/midi_out.h"

typedef struct {
  uint8_t sent[2][3]; // the last message of each
  int wait_frames;
} CcOut;

// Makes the next tick send both controllers, even if they have not changed.
void cc_out_restart(CcOut *cc);

void cc_out_tick(CcOut *cc, const Controls *controls, const Clock *clock, const Sway *sway,
                 MidiQueue *queue);

#endif
