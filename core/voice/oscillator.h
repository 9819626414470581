// A voice's pendulum and its twin. It keeps their lanes in step with the controls, and alone
// decides when their coefficients are stale. Audio thread.
#ifndef CORE_VOICE_OSCILLATOR_H
#define CORE_VOICE_OSCILLATOR_H

#include "core/voice/context.h"
#include "core/voice/tone_coefficients.h"

// What stays the same for a whole note.
typedef struct {
  bool is_drone;
  float velocity;
  uint32_t seed, count; // these pick its random values
} Launch;

// What the voice asks for by the end of a tick, beyond the controls.
typedef struct {
  ModOffsets offsets;
  float bend, from_a4;   // semitones; from_a4 is 0 for the drone
  float filter_envelope; // 0 to 1
  float bloom;           // 0 to 1: how far the twin has opened
  float level;           // the amp envelope's
} OscillatorInputs;

// Everything that the coefficients follow from. While it is unchanged, they are fresh.
typedef struct {
  uint32_t revision; // of the controls
  float semitones, filter_octaves, detune;
  CvLevels cv;
  ModOffsets offsets;
} CoefficientKey;

// Scatter's random values for one note, each from -1 to 1.
typedef struct {
  float angle1, angle2, chaos, damping, pitch;
} Scatter;

// All zero has no lanes.
typedef struct {
  Launch launch;
  Scatter scatter;
  float launch_energy; // in units of body.upright
  float most_drive;    // since the launch

  CoefficientKey key;
  int ramps_due; // ticks for which the lanes must still be sent the coefficients
  Patch patch;   // with its modulation
  Body body;
  Level level;
  float pitch;  // Hz, before the pitch CV
  float demand; // steps a frame
  float gain;
  float coefficient[COEFFICIENT_ROWS];
  int oversampling;
  float seconds_spare; // for which less oversampling would have done

  Lane lane[2];
  int lanes;
} Oscillator;

// Gives it lanes, and launches its pendulum `frames` before the next tick.
void oscillator_launch(Oscillator *oscillator, const Launch *launch, const OscillatorInputs *inputs,
                       const Context *context, LanePool *pool, int frames);

// At a tick: ramps the lanes to where they should be in `frames`.
void oscillator_update(Oscillator *oscillator, const OscillatorInputs *inputs,
                       const Context *context, LanePool *pool, int frames);

// At a tick, in place of an update: ramps only the gains, to `ratio` times what they are.
void oscillator_fade(Oscillator *oscillator, LanePool *pool, float ratio, int frames);

// Gives up its lanes.
void oscillator_stop(Oscillator *oscillator, LanePool *pool);

bool oscillator_is_finite(const Oscillator *oscillator, LanePool *pool);

// The motion of its first pendulum (0) or the twin (1) in the span that the pool has just rendered,
// provided that the span traced this oscillator.
typedef struct {
  const float (*step)[MOTION_COUNT]; // at the start of each step
  int oversampling;
} Path;
Path oscillator_path(const Oscillator *oscillator, const LanePool *pool, int pendulum);

// Where its bobs are when its arms are as in `motion`.
Bobs oscillator_bobs(const Oscillator *oscillator, const float motion[MOTION_COUNT]);

// 0 at rest, and 0.5 with just enough energy to stand both arms upright.
float oscillator_energy(const Oscillator *oscillator, const float motion[MOTION_COUNT]);

#endif
