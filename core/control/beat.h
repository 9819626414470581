// The one running beat, from which all that is synced is derived. It follows the host's while the
// transport rolls, and runs on at the tempo while it stands. Audio thread.
#ifndef CORE_CONTROL_BEAT_H
#define CORE_CONTROL_BEAT_H

#include <stdint.h>

#include "core/control/transport.h"
#include "core/params/choices.h"

// Beats are quarter notes. They are counted from a whole number of frames, so that they do not
// depend on how the frames are divided into blocks.
typedef struct {
  bool rolling;
  double tempo, bar_length;
  double sample_rate, per_frame;
  double origin;   // the beat at which `frames` was 0
  int64_t frames;  // the engine adds those that it renders
  double located;  // the last beat that the host stated
  uint32_t starts; // of playback
  uint32_t jumps;  // starts, loops and locates
} Beat;

// Standing at beat 0, in 4/4 at 120 beats a minute.
Beat beat_initial(double sample_rate);

// Returns whether playback starts.
bool beat_follow(Beat *beat, Transport transport);

static inline double beat_after(const Beat *beat, int frames) {
  return beat->origin + (double)(beat->frames + frames) * beat->per_frame;
}

// To the frame nearest to the beat `when`. Negative if that is past.
int64_t beat_frames_until(const Beat *beat, double when);

// The length in beats of one of TEMPO_DIVISIONS; 0 for Free.
static inline double beat_division(const Beat *beat, int division) {
  return division_beats(division, beat->bar_length);
}

#endif
