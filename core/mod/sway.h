// Sway: a slow, motor-driven double pendulum that modulates the others.
#ifndef CORE_MOD_SWAY_H
#define CORE_MOD_SWAY_H

#include <stdint.h>

#include "core/physics/body.h"

// It takes steps of one fixed length and interpolates between them. So its path is the same at
// every rate and tempo, and at usual rates it costs next to nothing.
typedef struct {
  Pendulum pendulum;
  double state[STATE_SIZE];
  double swing, time; // the motor's, in radians
  double beyond;      // steps, past path[1]
  float path[4][2];   // bob 2 at the last four steps
  float x, y;         // now
} Sway;

// `cycles` is how far into its swing it starts.
void sway_start(Sway *sway, uint32_t seed, float chaos, double cycles);
void sway_advance(Sway *sway, float chaos, double cycles);

// How far into its swing the motor is, in cycles.
double sway_phase(const Sway *sway);

// Of bob 2, from 0 to 1, whatever the rate and the width of the swing.
float sway_speed(const Sway *sway);

#endif
