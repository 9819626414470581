// The times that the effects' controls stand for, shared by the effects and their displays. Any
// thread.
#ifndef CORE_PARAMS_EFFECT_TIMES_H
#define CORE_PARAMS_EFFECT_TIMES_H

#include "core/dsp/maths.h"

#define DELAY_SHORTEST_SECONDS 0.01f
#define DELAY_LONGEST_SECONDS 4.0f
#define DELAY_LONGEST_DECAY 60.0f // seconds, within which echoes always fall by 60 dB
#define REVERB_DECAY_HERTZ 1000.0f
#define SIXTY_DB_OCTAVES 9.965784f // log2(1000)

// X(label, length in quarter notes, length in the host's bars). Projects store the numbers: append
// only.
#define DELAY_DIVISIONS(X)                                                                         \
  X("Free", 0, 0)                                                                                  \
  X("1 bar", 0, 1)                                                                                 \
  X("1/2 dotted", 3, 0)                                                                            \
  X("1/2", 2, 0)                                                                                   \
  X("1/4 dotted", 1.5, 0)                                                                          \
  X("1/2 triplet", 4.0 / 3, 0)                                                                     \
  X("1/4", 1, 0)                                                                                   \
  X("1/8 dotted", 0.75, 0)                                                                         \
  X("1/4 triplet", 2.0 / 3, 0)                                                                     \
  X("1/8", 0.5, 0)                                                                                 \
  X("1/16 dotted", 0.375, 0)                                                                       \
  X("1/8 triplet", 1.0 / 3, 0)                                                                     \
  X("1/16", 0.25, 0)                                                                               \
  X("1/16 triplet", 1.0 / 6, 0)                                                                    \
  X("1/32", 0.125, 0)

// The time between echoes. `tempo` is in quarter notes a minute, and `bar` in quarter notes. A
// division that is too long or too short moves by octaves, so that its echoes stay on the grid.
static inline float delay_seconds(int division, float free_seconds, double tempo, double bar) {
#define AS_LENGTH(label, beats, bars) {beats, bars},
  static const double LENGTH[][2] = {DELAY_DIVISIONS(AS_LENGTH)};
#undef AS_LENGTH
  double seconds = (LENGTH[division][0] + LENGTH[division][1] * bar) * 60 / tempo;
  if (!(seconds > 1e-9 && seconds < 1e9)) return free_seconds;
  while (seconds > DELAY_LONGEST_SECONDS) seconds /= 2;
  while (seconds < DELAY_SHORTEST_SECONDS) seconds *= 2;
  return (float)seconds;
}

// Each echo's level against the one before, apart from what Tone takes.
static inline float delay_loop_gain(float feedback, float seconds) {
  return minf(feedback, exp2_of(-SIXTY_DB_OCTAVES * seconds / DELAY_LONGEST_DECAY));
}

// The reverb's time to fall by 60 dB at `hertz`. As in air, the extra loss grows with the square of
// the frequency. At `tone` the time is half that of the bass. From about there up, the reverb's
// one-pole filters fall short of this, and it rings somewhat longer.
static inline float reverb_seconds_at(float hertz, float decay, float tone) {
  return decay * (tone * tone + REVERB_DECAY_HERTZ * REVERB_DECAY_HERTZ) /
         (tone * tone + hertz * hertz);
}

#endif
