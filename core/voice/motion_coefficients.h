// From a voice's controls to the kernel's coefficients of motion, and the steps that they need.
#ifndef CORE_VOICE_MOTION_COEFFICIENTS_H
#define CORE_VOICE_MOTION_COEFFICIENTS_H

#include "core/control/clock.h"
#include "core/kernel/lane_pool.h"
#include "core/physics/body.h"

// What a voice's coefficients are made from.
typedef struct {
  const Clock *clock;
  const Patch *patch; // with its modulation
  const Body *body;
  float pitch;         // Hz, before the pitch CV
  float cv_pitch;      // the factor that the CV gives now
  float cv_pitch_peak; // and the most that it gave lately
  float launch_energy; // in units of body->upright
} CoefficientInputs;

// The motor swings arm 1 this many radians each way.
static inline float motor_swing(float chaos) { return 0.15f + 2.3f * chaos; }

// The pump's goal in units of the upright energy is PUMP_LEAST + PUMP_SPAN * chaos^2. A free swing
// turns chaotic near 0.26, so this puts the onset where the motor has it.
#define PUMP_LEAST 0.01f
#define PUMP_SPAN 1.3f

// Weightless, "upright" would mean no energy at all, so energies are scaled by at least this.
static inline float energy_scale(float gravity) { return maxf(gravity, 0.25f); }

// The sync that a formant needs to keep the note: all of it from a minor third up.
static inline float formant_sync(float formant) { return minf(1, 5 * (formant - 1)); }

// The four parts' shares of Damping or of Drag.
typedef struct {
  float bob1, rod1, bob2, rod2;
} LossShares;

static inline LossShares damping_shares(const float *p) {
  return (LossShares){p[PARAM_DAMPING_BOB1], p[PARAM_DAMPING_ROD1], p[PARAM_DAMPING_BOB2],
                      p[PARAM_DAMPING_ROD2]};
}

static inline LossShares drag_shares(const float *p) {
  return (LossShares){p[PARAM_DRAG_BOB1], p[PARAM_DRAG_ROD1], p[PARAM_DRAG_BOB2],
                      p[PARAM_DRAG_ROD2]};
}

// What `damping_track` multiplies all losses by.
float loss_tracking(const CoefficientInputs *in);

// Writes the rows from SPEED to POSE_COS2, and returns the steps a frame that they call for.
float motion_coefficients(const CoefficientInputs *in, float c[COEFFICIENT_ROWS]);

// The state at the launch, in the Lagrangian form, and its energy in units of body->upright.
void launch_state(const Patch *patch, double state[STATE_SIZE]);
float launch_energy(const Patch *patch, const Body *body, const double state[STATE_SIZE]);

// Puts a new lane in that state, with its motor where it meets arm 1.
void launch_lane(LanePool *pool, const Lane *lane, const double state[STATE_SIZE]);

#endif
