#include "core/control/controls.h"

#include <math.h>

#define LAG_SECONDS 0.005f
#define NEAR_ENOUGH 4e-6f // of a knob's travel
#define FADED_OUT 0.01f

void controls_init(Controls *controls, const Clock *clock) {
  *controls = (Controls){.port = patch_default(), .lag = clock_lag(clock, LAG_SECONDS)};
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    controls->travel[id].goal = param_to_normalised(id, controls->port.value[id]);
  controls_snap(controls);
}

// A routing waits for its slot to fade out.
static bool is_routing(ParamId id) {
  return param_table[id].group == GROUP_MATRIX && param_is_discrete(id);
}

bool controls_set(Controls *controls, ParamId id, float value) {
  if (value == controls->port.value[id]) return false;
  value = param_clamp(id, value);
  if (value == controls->port.value[id]) return false;
  controls->port.value[id] = value;
  controls->travel[id].goal = param_to_normalised(id, value);
  controls->settled = false;
  if (param_is_discrete(id) && !is_routing(id)) {
    controls->now.value[id] = value;
    controls->revision++;
  }
  return true;
}

// Returns whether it is still on its way. A lag of 1 arrives at once.
static bool follow(Smoother *s, float lag) {
  s->halfway += lag * (s->goal - s->halfway);
  s->now += lag * (s->halfway - s->now);
  if (fabsf(s->goal - s->now) + fabsf(s->goal - s->halfway) > NEAR_ENOUGH) return true;
  s->now = s->halfway = s->goal;
  return false;
}

static bool follow_routing(Controls *controls, int slot, float lag) {
  const ModSlotParams *ids = &mod_slot_params[slot];
  const float *port = controls->port.value;
  float *now = controls->now.value;
  Smoother *fade = &controls->slots[slot];
  if (lag == 1 || fade->now < FADED_OUT) {
    now[ids->source] = port[ids->source];
    now[ids->target] = port[ids->target];
  }
  const bool current =
      now[ids->source] == port[ids->source] && now[ids->target] == port[ids->target];
  fade->goal = current ? 1.0f : 0.0f;
  return follow(fade, lag) || !current;
}

static void advance(Controls *controls, float lag) {
  if (controls->settled) return;
  bool moving = false;
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    if (is_routing(id)) continue;
    Smoother *travel = &controls->travel[id];
    const bool on_its_way = !param_is_discrete(id) && follow(travel, lag);
    controls->now.value[id] =
        on_its_way ? param_from_normalised(id, travel->now) : controls->port.value[id];
    moving |= on_its_way;
  }
  for (int type = 0; type < FILTER_TYPES; type++) {
    controls->filter[type].goal = type == controls_choice(controls, PARAM_FILTER) ? 1.0f : 0.0f;
    moving |= follow(&controls->filter[type], lag);
  }
  for (int slot = 0; slot < MOD_SLOTS; slot++) moving |= follow_routing(controls, slot, lag);
  controls->settled = !moving;
  controls->revision++;
}

void controls_tick(Controls *controls) { advance(controls, controls->lag); }
void controls_snap(Controls *controls) { advance(controls, 1); }
