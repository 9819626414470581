// What hosts and programs need to know of the engine before they create one.
#ifndef CORE_PARAMS_LIMITS_H
#define CORE_PARAMS_LIMITS_H

#include "core/dsp/decimator.h"
#include "core/dsp/interpolator.h"

enum {
  ENGINE_MIN_RATE = 8000,
  ENGINE_MAX_RATE = 384000,
  ENGINE_MIDI_PORTS = 16,
  // By which the audio follows the control voltages.
  ENGINE_DELAY_FRAMES = UPSAMPLER_DELAY_FRAMES + DECIMATOR_DELAY_FRAMES,
  // By which the effect's output follows its input.
  EFFECT_DELAY_FRAMES = INTERPOLATOR_DELAY_FRAMES + ENGINE_DELAY_FRAMES,
  ENGINE_MIDI_OUT_MAX = 512 // messages kept between two calls of engine_take_midi
};

#endif
