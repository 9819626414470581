// How strong the bob's raw motion is for given controls, so that the pickups can even it out.
// A follower would undo every decay; this reads a table that tools/calibrate measured.
#ifndef CORE_VOICE_LEVEL_H
#define CORE_VOICE_LEVEL_H

#include "core/voice/level_grid.h"
#include "core/voice/motion_coefficients.h"

// What the level depends on.
typedef struct {
  float axis[LEVEL_AXES];
  float chaos, bob;
  float pluck;         // 1 for a pendulum that is only launched, 0 for a driven one
  float launch_energy; // in units of the upright energy at its gravity
} LevelKey;

// Mean squares of x and y, for position, velocity and acceleration.
typedef struct {
  LevelKey key;
  float power[LEVEL_ORDERS][2];
} Level;

// `most_drive` is the most drive that the voice has had. Does nothing if nothing has changed;
// all zero is a valid start.
void level_update(Level *level, const CoefficientInputs *in, float most_drive);

#endif
