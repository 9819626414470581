// The vector kernel: steps a pack of pendulums, one in each lane, and mixes their sound.
//
// What a lane computes depends on that lane alone, never on the vector width or on its neighbours:
// a feature that a lane does not use adds exactly zero to it. Audio thread.
#ifndef CORE_KERNEL_KERNEL_H
#define CORE_KERNEL_KERNEL_H

#include <stdalign.h>
#include <stdint.h>

#include "core/dsp/oversampling.h"

enum {
  PACK_LANES = 16,
  HALF_LANES = PACK_LANES / 2, // what the widest vector holds
  TRACE_COUNT = 2
};

// Radians of model time. RK4 holds the motor and sync steady up to here.
#define LONGEST_STEP 0.21f

// What a lane remembers. Each angle is a (sin, cos) pair, so a step needs no trigonometry.
typedef enum {
  SIN1,
  COS1,
  SIN2,
  COS2,
  OMEGA1,
  OMEGA2,
  MOTION_COUNT,
  MOTOR_SIN = MOTION_COUNT, // the motor's phase
  MOTOR_COS,
  SYNC_SIN, // the pitch's phase, which falls behind the motor's under formant
  SYNC_COS,
  SUMMED_COUNT,
  CARRY = SUMMED_COUNT,              // for each row above, what rounding has left out of it
  KEEP_CARRY = CARRY + SUMMED_COUNT, // 1 where steps are so short that this matters, otherwise 0
  GOAL_SIN,                          // the angle at which the motor wants arm 1
  GOAL_COS,
  BLOCKER,                         // for each channel, the DC blocker's last input and output
  FOLD_BLOCKER = BLOCKER + 4,      // the same after the folder
  CLIP_BLOCKER = FOLD_BLOCKER + 4, // and after the saturator
  SVF = CLIP_BLOCKER + 4, // for each channel, band and low output, each then its integrator
  STATE_ROWS = SVF + 8
} StateRow;

// What a lane is told. Each moves in a straight line from one control tick to the next.
typedef enum {
  SPEED, // radians of model time a frame
  // Every mass, weight, loss and energy is divided by B, which saves work in each stage.
  MASS_A,
  MASS_C,
  MASS_DETERMINANT, // A B - C^2
  WEIGHT1,          // G1
  WEIGHT2,
  LENGTH_RATIO, // l2 / l1; the losses are scaled for speeds in units of l1
  DAMPING_ARM1, // bob 1 and rod 1 together
  DAMPING_BOB2,
  DAMPING_ROD2,
  DRAG_ARM1,
  DRAG_BOB2,
  DRAG_ROD2,
  HALF_SWING, // R / 2
  HALF_TILT,
  GRIP_SPEED, // 2 K
  GRIP_ANGLE, // K^2
  PUMP_RATE,
  PUMP_ENERGY,
  PUMP_PUSH,
  SYNC_PULL,
  SYNC_SPEED, // 1 / formant
  POSE_SIN1,
  POSE_COS1,
  POSE_SIN2,
  POSE_COS2,
  PICK_POSITION,
  PICK_VELOCITY,
  PICK_ACCELERATION,
  PICK_ARM1,
  PICK_ARM2,
  PICK_LEFT_X,
  PICK_LEFT_Y,
  PICK_RIGHT_X,
  PICK_RIGHT_Y,
  BLOCKER_LEAK, // a frame
  // The motion pass reads the rows above, and the tone pass those below.
  SHAPER_LEAK, // of the DC blockers after the shapers
  FOLD_MIX,
  FOLD_TURNS, // of the sine, for an input of 1
  FOLD_BIAS,
  FOLD_LEVEL,
  CLIP_MIX,
  CLIP_GAIN,
  CLIP_BIAS,
  CLIP_LEVEL,
  SVF_GAIN, // tan(pi cutoff / step rate)
  SVF_LOSS, // 1 / Q
  MIX_DRY,
  MIX_LOW,
  MIX_BAND,
  MIX_HIGH,
  GAIN_LEFT,
  GAIN_RIGHT,
  COEFFICIENT_ROWS
} CoefficientRow;

// The work that a job may skip when none of its lanes needs it.
typedef enum {
  FEATURE_DRAG = 1,
  FEATURE_ROD2_LOSS = 2,
  FEATURE_PUMP = 4,
  FEATURE_SYNC = 8,
  FEATURE_CARRY = 16,
  FEATURE_FOLD = 32,
  FEATURE_CLIP = 64,
  FEATURE_FILTER = 128
} Feature;

typedef float PackRow[PACK_LANES];

// Half a pack's sound at one step, for each channel.
typedef struct {
  alignas(32) float channel[2][HALF_LANES];
} Sound;

// A whole pack's over a span. The passes hand it on, and work on it in place.
typedef struct {
  Sound half[2][SPAN_STEPS];
} PackSound;

static inline float *sound_at(PackSound *sound, int lane, int step, int channel) {
  return &sound->half[lane / HALF_LANES][step].channel[channel][lane % HALF_LANES];
}

typedef struct {
  alignas(64) PackRow state[STATE_ROWS];
  PackRow value[COEFFICIENT_ROWS];
  PackRow slope[COEFFICIENT_ROWS]; // a frame
  uint64_t moving;                 // a bit for each row with a slope
} Pack;

_Static_assert(COEFFICIENT_ROWS <= 64, "Pack.moving needs a bit for each row");

// One lane's motion at the start of every step.
typedef struct {
  int lane; // -1 for none
  float (*motion)[MOTION_COUNT];
} Trace;

typedef struct {
  Pack *pack;
  int lanes; // those in use, from 0; the rest must be silent
  int frames, oversampling;
  unsigned features;
  float top_speed;    // the most that SPEED times `pitch` may be
  const float *pitch; // a factor on SPEED for each frame
  // For each step and channel. Lane n is added to element n % 4, in rising order: the one sum that
  // every vector width can make.
  Quad (*mix)[2];
  PackSound *sound;
  Trace trace[TRACE_COUNT];
} KernelJob;

typedef struct {
  const char *name;
  // Steps the pendulums, and writes what their pickups hear to `sound`.
  void (*move)(const KernelJob *job);
  // Takes `sound` through the shapers, the filter and the gains, and adds it to `mix`.
  void (*shape)(const KernelJob *job);
} Kernel;

#endif
