#include "core/output/cc_out.h"

#include <string.h>

// For each controller. Both together take a fifth of what a MIDI cable can carry.
#define MOST_A_SECOND 100

void cc_out_restart(CcOut *cc) {
  memset(cc->sent, 0, sizeof cc->sent);
  cc->wait_frames = 0;
}

void cc_out_tick(CcOut *cc, const Controls *controls, const Clock *clock, const Sway *sway,
                 MidiQueue *queue) {
  if (cc->wait_frames > 0) cc->wait_frames -= clock->tick_frames;
  if (!controls_choice(controls, PARAM_SETUP_CC_OUT) || !controls_choice(controls, PARAM_ENABLED)) {
    memset(cc->sent, 0, sizeof cc->sent);
    return;
  }
  if (cc->wait_frames > 0) return;
  for (int xy = 0; xy < 2; xy++) {
    const uint8_t bytes[3] = {
        (uint8_t)(0xB0 + controls_choice(controls, PARAM_SETUP_CC_CHANNEL) - 1),
        (uint8_t)controls_choice(controls, xy ? PARAM_SETUP_CC_Y : PARAM_SETUP_CC_X),
        (uint8_t)(63.5f * (xy ? sway->y : sway->x) + 64)};
    if (memcmp(bytes, cc->sent[xy], sizeof bytes) == 0) continue;
    if (!midi_queue_add(queue, bytes[0], bytes[1], bytes[2])) return;
    memcpy(cc->sent[xy], bytes, sizeof bytes);
    cc->wait_frames = (int)(clock->rate / MOST_A_SECOND);
  }
}
