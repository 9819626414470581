// The modulation slots.
#ifndef CORE_MOD_MATRIX_H
#define CORE_MOD_MATRIX_H

#include "core/control/controls.h"

typedef struct {
  ModSource source;
  ModTarget target;
  float depth; // of a knob's travel; in semitones for pitch
} Route;

// The slots that do something.
typedef struct {
  Route route[MOD_SLOTS];
  int count;
} Matrix;

void matrix_update(Matrix *matrix, const Controls *controls);

// Adds up what the slots give each target. Pitch is in semitones, and the rest in knob travel.
void matrix_sum(const Matrix *matrix, const float source[SOURCE_COUNT], float offset[TARGET_COUNT]);

// Turns the knobs of `patch`, which is a copy of controls->now.
void matrix_apply(const Controls *controls, const float offset[TARGET_COUNT], Patch *patch);

#endif
