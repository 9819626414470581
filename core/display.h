// One picture of the engine for the window: plain data, copied whole between threads.
#ifndef CORE_DISPLAY_H
#define CORE_DISPLAY_H

#include <stdint.h>

#include "core/choices.h"

enum {
  DISPLAY_RATE = 30,             // pictures a second, at most
  DISPLAY_POINTS_PER_CYCLE = 96, // of the pitch, evenly spaced in the pendulum's own time
  DISPLAY_POINTS = 4 * DISPLAY_POINTS_PER_CYCLE,
  DISPLAY_WAVE = 2048,
  DISPLAY_UNIT = 32767 // stands for 1: both arms' length together, or full scale
};

// The bobs, from the pivot, with y up.
typedef struct {
  int16_t x1, y1, x2, y2;
} DisplayPose;

typedef struct {
  uint32_t pendulums; // of the drone or the newest note: 0 in silence, 1, or 2 with its twin
  uint32_t points;    // in each trail; fewer than DISPLAY_POINTS soon after a release
  uint32_t voices;    // notes sounding
  float pitch;        // Hz
  float peak[2];      // left and right, since the last picture
  float sway[2];      // Sway's bob 2
  float lfo;
  float amp_envelope, mod_envelope;
  float modulated[TARGET_COUNT]; // each target's control as that voice has it, in the port's unit
  float wave_rate;               // samples a second in `wave`
  DisplayPose now[2];
  DisplayPose trail[2][DISPLAY_POINTS]; // oldest first
  int16_t wave[DISPLAY_WAVE];           // the latest mono output, oldest first
} DisplayFrame;

#endif
