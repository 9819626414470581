#include "core/mod/matrix.h"

#include <math.h>
#include <string.h>

// Squared, so that one knob serves both a vibrato and a sweep: 0.1 is 48 cents, and 0.5 an octave.
#define FULL_PITCH_SEMITONES 48

void matrix_update(Matrix *matrix, const Controls *controls) {
  matrix->count = 0;
  for (int slot = 0; slot < MOD_SLOTS; slot++) {
    const ModSlotParams *ids = &mod_slot_params[slot];
    Route route = {(ModSource)controls_choice(controls, ids->source),
                   (ModTarget)controls_choice(controls, ids->target),
                   controls->now.value[ids->amount]};
    if (route.source == SOURCE_NONE || route.target == TARGET_NONE || route.depth == 0) continue;
    if (route.target == TARGET_PITCH) route.depth *= fabsf(route.depth) * FULL_PITCH_SEMITONES;
    route.depth *= controls->slots[slot].now;
    matrix->route[matrix->count++] = route;
  }
}

void matrix_sum(const Matrix *matrix, const float source[SOURCE_COUNT],
                float offset[TARGET_COUNT]) {
  memset(offset, 0, TARGET_COUNT * sizeof *offset);
  for (const Route *route = matrix->route; route < matrix->route + matrix->count; route++)
    offset[route->target] += route->depth * source[route->source];
}

void matrix_apply(const Controls *controls, const float offset[TARGET_COUNT], Patch *patch) {
  for (ModTarget target = 0; target < TARGET_COUNT; target++) {
    const ParamId id = mod_target_param[target];
    if (offset[target] != 0 && id != PARAM_NONE)
      patch->value[id] = param_from_normalised(id, controls->travel[id].now + offset[target]);
  }
}
