#include "core/mod/matrix.h"

#include <math.h>
#include <string.h>

// Squared, so that one knob serves both a vibrato and a sweep: 0.1 is 48 cents, and 0.5 an octave.
#define FULL_PITCH_SEMITONES 48

void matrix_update(Matrix *matrix, const Controls *controls, TargetScope scope) {
  matrix->routes = matrix->targets = 0;
  matrix->sources = 0;
  memset(matrix->place, MOD_SLOTS, sizeof matrix->place);
  for (int slot = 0; slot < MOD_SLOTS; slot++) {
    const ModSlotParams *ids = &mod_slot_params[slot];
    const ModSource source = (ModSource)controls_choice(controls, ids->source);
    const ModTarget target = (ModTarget)controls_choice(controls, ids->target);
    float depth = controls->now.value[ids->amount];
    if (source == SOURCE_NONE || target == TARGET_NONE || depth == 0) continue;
    if (mod_target_scope[target] != scope) continue;
    matrix->sources |= 1U << source;
    if (target == TARGET_PITCH) depth *= fabsf(depth) * FULL_PITCH_SEMITONES;
    if (matrix->place[target] == MOD_SLOTS) {
      matrix->place[target] = (uint8_t)matrix->targets;
      matrix->target[matrix->targets++] = target;
    }
    matrix->route[matrix->routes++] =
        (Route){source, matrix->place[target], depth * controls->slots[slot].now};
  }
}
