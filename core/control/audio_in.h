// The effect's input: the dry sound, its level, and the signal that shakes the pivot. Audio thread.
#ifndef CORE_CONTROL_AUDIO_IN_H
#define CORE_CONTROL_AUDIO_IN_H

#include "core/control/clock.h"
#include "core/dsp/interpolator.h"
#include "core/params/limits.h"
#include "core/params/params.h"

// A NULL buffer is silent.
typedef const float *const AudioBuffers[2];

typedef struct {
  // What voices and the leveller read. They change at ticks.
  float power;      // the last tick's mean square
  float peak;       // an envelope of the squares: up at once, and down by 87 dB a second
  float steady;     // the factor on the wet sound that gives it that envelope back
  int quiet_frames; // since the pivot last moved, up to a limit

  Stereo dry[EFFECT_DELAY_FRAMES + SPAN_FRAMES]; // the last span read begins at `dry[0]`, delayed
  int dry_frames;                                // of that span
  Stereo blocker_in, blocker_out;
  float squares;
  float gain_from, gain_to, reach; // of the shaking signal over this tick, and its limit
  Interpolator shaking;
} AudioIn;

// Forgets all but the dry sound. All zero, followed by this, is a valid start.
void audio_in_restart(AudioIn *in);

// At every tick. `shake` is in decibels.
void audio_in_tick(AudioIn *in, const Clock *clock, float shake, float steady);

// Whether the pivot has stood still for so long that its pendulums may sleep.
static inline bool audio_in_is_still(const AudioIn *in) {
  return in->quiet_frames >= 2 * SPAN_FRAMES;
}

// Whether the input at `frame` ends such a stillness.
bool audio_in_wakes(const AudioIn *in, AudioBuffers buffers, uint32_t frame);

// Reads a span, up to the next frame after its first at which it wakes, and returns its length.
int audio_in_read(AudioIn *in, AudioBuffers buffers, const Clock *clock, int into_tick,
                  uint32_t start, int frames);

// From 0 at -48 dBFS to 1 at full scale.
float audio_in_level(const AudioIn *in);

// Whether the latest input is more than the noise of a pause.
bool audio_in_is_playing(const AudioIn *in);

// Whether the pivot is still, and no dry sound is on its way out.
bool audio_in_is_silent(const AudioIn *in);

#endif
