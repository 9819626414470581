// A stereo signal to run through one effect, and measurements of the result.
#ifndef TESTS_EFFECTS_TRACK_H
#define TESTS_EFFECTS_TRACK_H

#include "core/dsp/float_mode.h"
#include "core/effects/ramp.h"
#include "tests/engine/rig.h"

typedef struct {
  Stereo *frame;
  int frames; // a whole number of ticks
  EffectClock clock;
} Track;

typedef enum { LEFT, RIGHT, MIDDLE } Side;

// Tracks and their Signals are freed by themselves, once 64 more have been made.
Track track_silent(double rate, double seconds);
Track track_impulse(double rate, double seconds);
Track track_sine(double seconds, double hertz); // at 0.1
Track track_noise(double seconds);              // mono, and falling above 2 kHz
Signal track_side(Track track, Side side);

// A band half an octave wide.
Signal band_of(Signal signal, double hertz);
double stereo_level_db(Track track, double from, double to);

// The frequency of a sine over its whole cycles, from where it crosses zero.
double sine_hertz(Signal signal);

// The widest that a sine strays from `hertz`, in windows of 20 ms.
double widest_cents(Signal signal, double hertz);

// Runs a track through a block of this type, in place. `change` is evaluated before each tick, with
// the time in `now`.
#define RUN_BLOCK(Type, name, track, settings, change)                                             \
  do {                                                                                             \
    static Type block;                                                                             \
    const FloatMode callers = float_mode_enter();                                                  \
    assert_true(name##_init(&block, (track).clock));                                               \
    name##_start(&block, &(settings));                                                             \
    const int tick = (track).clock.tick_frames, span = tick < SPAN_FRAMES ? tick : SPAN_FRAMES;    \
    for (int at = 0; at < (track).frames; at += span) {                                            \
      const float now = (float)at / (track).clock.rate;                                            \
      (void)now, (void)(change);                                                                   \
      if (at % tick == 0) name##_tick(&block, &(settings));                                        \
      name##_process(&block, (track).frame + at, at % tick, span);                                 \
    }                                                                                              \
    name##_free(&block);                                                                           \
    float_mode_leave(callers);                                                                     \
  } while (0)

#endif
