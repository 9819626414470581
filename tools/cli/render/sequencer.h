// Plays a Take on an engine of its own, as a host would. One thread at a time.
#ifndef TOOLS_CLI_RENDER_SEQUENCER_H
#define TOOLS_CLI_RENDER_SEQUENCER_H

#include "core/engine.h"
#include "tools/cli/render/take.h"

enum { BLOCK_FRAMES = 2048, AUTOMATION_FRAMES = 32, AUDIO_CHANNELS = 2 };

typedef struct {
  float audio[AUDIO_CHANNELS][BLOCK_FRAMES], cv[CV_OUT_COUNT][BLOCK_FRAMES];
} Block;

typedef struct {
  const Take *take;
  Engine *engine;
  int64_t frame; // the next to be rendered
  MidiCursor midi;
  MidiEvent event;     // the next from the file
  int64_t event_frame; // INT64_MAX after the last
  int64_t automation_frame;
  size_t passed[PARAM_COUNT]; // how many of each lane's points have been reached
} Sequencer;

// False if memory is short. The take must outlive the sequencer.
bool sequencer_open(Sequencer *sequencer, const Take *take);
void sequencer_close(Sequencer *sequencer);

// Returns the number of frames, which is 0 at the end.
size_t sequencer_render(Sequencer *sequencer, Block *block, bool with_cv);

#endif
