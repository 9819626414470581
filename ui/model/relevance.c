#include "ui/model/relevance.h"

#include <math.h>
#include <stddef.h>

#include "core/dsp/maths.h"

const MacroSource MACRO_SOURCES[MACROS] = {{PARAM_MACRO1, SOURCE_MACRO1},
                                           {PARAM_MACRO2, SOURCE_MACRO2},
                                           {PARAM_MACRO3, SOURCE_MACRO3},
                                           {PARAM_MACRO4, SOURCE_MACRO4}};

static int choice(const Patch *patch, ParamId id) { return (int)patch->value[id]; }

static bool slot_is_wired(const Patch *patch, int slot) {
  return choice(patch, mod_slot_params[slot].source) != SOURCE_NONE &&
         choice(patch, mod_slot_params[slot].target) != TARGET_NONE;
}

bool slot_is_active(const Patch *patch, int slot) {
  return slot_is_wired(patch, slot) && patch->value[mod_slot_params[slot].amount] != 0;
}

static bool envelope_moves_cutoff(const Patch *patch) {
  return choice(patch, PARAM_FILTER) != FILTER_OFF && patch->value[PARAM_FILTER_ENV] != 0;
}

static void widen(Reach *reach, float one_end, float other_end) {
  reach->modulated = true;
  reach->low += minf(minf(one_end, other_end), 0);
  reach->high += maxf(maxf(one_end, other_end), 0);
}

ParamId knob_of_target(ModTarget target) {
  if (target == TARGET_PITCH) return PARAM_SEMITONE;
  return target == TARGET_LEVEL ? PARAM_GAIN : mod_target_param[target];
}

float semitones_of_amount(float amount) { return amount * fabsf(amount) * FULL_PITCH_SEMITONES; }

float slot_turn(const Patch *patch, int slot, float source) {
  const ModTarget target = (ModTarget)choice(patch, mod_slot_params[slot].target);
  const float amount = patch->value[mod_slot_params[slot].amount];
  if (target != TARGET_PITCH && target != TARGET_LEVEL) return source * amount;
  const ParamInfo *knob = &param_table[knob_of_target(target)];
  const float semitones = source * semitones_of_amount(amount);
  const float decibels = 20 * log10f(maxf(1 + source * amount, 1e-4f));
  return (target == TARGET_PITCH ? semitones : decibels) / (knob->max - knob->min);
}

Reach modulation_reach(const Patch *patch, ParamId id) {
  const float set = param_to_normalised(id, patch->value[id]);
  Reach reach = {false, set, set};
  for (int slot = 0; slot < MOD_SLOTS; slot++) {
    const ModSlotParams *params = &mod_slot_params[slot];
    if (!slot_is_active(patch, slot) ||
        knob_of_target((ModTarget)choice(patch, params->target)) != id)
      continue;
    const bool bipolar = mod_source_is_bipolar[choice(patch, params->source)];
    widen(&reach, slot_turn(patch, slot, 1), slot_turn(patch, slot, bipolar ? -1 : 0));
  }
  if (id == PARAM_CUTOFF && envelope_moves_cutoff(patch)) {
    const float octaves = log2_of(param_table[id].max / param_table[id].min);
    widen(&reach, patch->value[PARAM_FILTER_ENV] / octaves, 0);
  }
  return (Reach){reach.modulated, clampf(reach.low, 0, 1), clampf(reach.high, 0, 1)};
}

static bool can_rise(const Patch *patch, ParamId id) {
  return modulation_reach(patch, id).high > 0;
}

bool source_is_part_of(ModSource part, ModSource whole) {
  if (whole == SOURCE_LFO_BY_WHEEL && (part == SOURCE_LFO || part == SOURCE_WHEEL)) return true;
  if (whole == SOURCE_LFO_BY_PRESSURE && (part == SOURCE_LFO || part == SOURCE_PRESSURE))
    return true;
  return part == whole;
}

bool uses_source(const Patch *patch, ModSource source) {
  for (int slot = 0; slot < MOD_SLOTS; slot++)
    if (slot_is_wired(patch, slot) &&
        source_is_part_of(source, (ModSource)choice(patch, mod_slot_params[slot].source)))
      return true;
  return source == SOURCE_MOD_ENVELOPE && envelope_moves_cutoff(patch);
}

static bool runs_once(const Patch *patch, ModSource source) {
  return source == SOURCE_MOD_ENVELOPE || source == SOURCE_ENVELOPE3 ||
         (source == SOURCE_LFO2 && choice(patch, PARAM_LFO2_MODE) == LFO2_ONCE);
}

bool shapes_onset(const Patch *patch, ParamId id) {
  for (int slot = 0; slot < MOD_SLOTS; slot++) {
    const ModSlotParams *params = &mod_slot_params[slot];
    if (id == params->source || id == params->target || id == params->amount)
      return runs_once(patch, (ModSource)choice(patch, params->source));
  }
  switch (param_table[id].group) {
  case GROUP_LAUNCH: return id != PARAM_TRIGGER && id != PARAM_RESTART;
  case GROUP_MOD_ENVELOPE:
  case GROUP_ENVELOPE3: return true;
  case GROUP_LFO2: return runs_once(patch, SOURCE_LFO2);
  default:
    return id == PARAM_ATTACK || id == PARAM_DECAY || id == PARAM_FILTER_ENV ||
           id == PARAM_TWIN_BLOOM;
  }
}

// Whether something holds the swing at the note's pitch.
static bool is_pitched(const Patch *patch) {
  return (can_rise(patch, PARAM_DRIVE) && can_rise(patch, PARAM_LOCK)) ||
         can_rise(patch, PARAM_SYNC) || can_rise(patch, PARAM_FORMANT);
}

static bool is_drag_share(ParamId id) {
  return id == PARAM_DRAG_BOB1 || id == PARAM_DRAG_ROD1 || id == PARAM_DRAG_BOB2 ||
         id == PARAM_DRAG_ROD2;
}

static const char *unless(bool acts, const char *reason) { return acts ? NULL : reason; }

static const char *why_dry(const Patch *patch, ParamId id, ParamId mix) {
  return unless(id == mix || can_rise(patch, mix), "Needs Mix above 0.");
}

static const char *why_group_inactive(const Patch *patch, ParamId id) {
  switch (param_table[id].group) {
  case GROUP_FILTER:
    return unless(id == PARAM_FILTER || choice(patch, PARAM_FILTER) != FILTER_OFF,
                  "The filter is off.");
  case GROUP_TWIN:
    return unless(id == PARAM_TWIN || can_rise(patch, PARAM_TWIN), "Needs Twin above 0.");
  case GROUP_LOSSES:
    return is_drag_share(id) ? unless(can_rise(patch, PARAM_DRAG), "Needs Drag above 0.")
                             : unless(can_rise(patch, PARAM_DAMPING), "Needs Damping above 0.");
  case GROUP_MOD_ENVELOPE:
    return unless(uses_source(patch, SOURCE_MOD_ENVELOPE),
                  "Neither a slot nor the filter uses it.");
  case GROUP_LFO: return unless(uses_source(patch, SOURCE_LFO), "No slot uses the LFO.");
  case GROUP_LFO2: return unless(uses_source(patch, SOURCE_LFO2), "No slot uses LFO 2.");
  case GROUP_ENVELOPE3: return unless(uses_source(patch, SOURCE_ENVELOPE3), "No slot uses it.");
  case GROUP_MACROS:
    for (int macro = 0; macro < MACROS; macro++)
      if (id == MACRO_SOURCES[macro].control)
        return unless(uses_source(patch, MACRO_SOURCES[macro].source),
                      "Drag its number onto a knob.");
    return NULL;
  case GROUP_ARPEGGIATOR:
    if (choice(patch, PARAM_MODE) == MODE_DRONE) return "Needs Poly or Mono mode.";
    if (id == PARAM_ARP_LOOP)
      return unless(choice(patch, PARAM_ARP) == ARP_SWAY, "Needs the arpeggio Sway.");
    return unless(id == PARAM_ARP || choice(patch, PARAM_ARP) != ARP_OFF,
                  "The arpeggiator is off.");
  case GROUP_CHORUS: return why_dry(patch, id, PARAM_CHORUS_MIX);
  case GROUP_DELAY: return why_dry(patch, id, PARAM_DELAY_MIX);
  case GROUP_REVERB: return why_dry(patch, id, PARAM_REVERB_MIX);
  case GROUP_MATRIX:
    for (int slot = 0; slot < MOD_SLOTS; slot++)
      if (id == mod_slot_params[slot].amount)
        return unless(slot_is_wired(patch, slot), "Needs a source and a target.");
    return NULL;
  default: return NULL;
  }
}

bool is_offered(VariantId variant, ParamId id) {
  const bool needs_launch = id == PARAM_SPIN1 || id == PARAM_SPIN2 || id == PARAM_TRIGGER;
  return variant_has(variant, id) &&
         !(variant_is_effect(variant) && (needs_launch || id == PARAM_AUTO_LEVEL));
}

bool is_choice_offered(VariantId variant, ParamId id, int choice) {
  const char *const *list = param_table[id].choices;
  if (list == param_table[PARAM_MOD1_SOURCE].choices)
    return choice != SOURCE_INPUT || variant_is_effect(variant);
  const bool has_knob =
      list == param_table[PARAM_MOD1_TARGET].choices && mod_target_param[choice] != PARAM_NONE;
  return !has_knob || is_offered(variant, mod_target_param[choice]);
}

// In an effect the input keeps the pendulum going, and there is no launch.
static const char *why_inactive_in_effect(const Patch *patch, ParamId id) {
  if (id == PARAM_FOCUS) return unless(can_rise(patch, PARAM_DAMPING), "Needs Damping above 0.");
  return unless(can_rise(patch, PARAM_SYNC) || can_rise(patch, PARAM_FORMANT),
                "Needs Sync above 0.");
}

const char *why_inactive(VariantId variant, const Patch *patch, ParamId id) {
  if (variant_is_effect(variant) && (id == PARAM_FOCUS || id == PARAM_ANGLE1 || id == PARAM_ANGLE2))
    return why_inactive_in_effect(patch, id);
  const char *group_reason = why_group_inactive(patch, id);
  if (group_reason) return group_reason;
  const int mode = choice(patch, PARAM_MODE);
  switch (id) {
  case PARAM_FREQUENCY: return unless(mode == MODE_DRONE, "Needs Drone mode.");
  case PARAM_VOICES: return unless(mode == MODE_POLY, "Needs Poly mode.");
  case PARAM_GLIDE:
  case PARAM_LEGATO: return unless(mode == MODE_MONO, "Needs Mono mode.");
  case PARAM_VELOCITY:
  case PARAM_RELEASE:
  case PARAM_MOD_RELEASE:
  case PARAM_ENV3_RELEASE:
  case PARAM_SETUP_REFERENCE: return unless(mode != MODE_DRONE, "Needs Poly or Mono mode.");
  case PARAM_CHAOS:
  case PARAM_AUTO_LEVEL:
  case PARAM_LOCK: return unless(can_rise(patch, PARAM_DRIVE), "Needs Drive above 0.");
  case PARAM_TILT:
    return unless(can_rise(patch, PARAM_DRIVE) && can_rise(patch, PARAM_LOCK),
                  "Needs Drive and Lock above 0.");
  case PARAM_FOCUS:
    return unless(can_rise(patch, PARAM_DAMPING) && is_pitched(patch),
                  "Needs Damping, and Drive with Lock, or Sync.");
  case PARAM_DAMPING_TRACK:
    return unless(can_rise(patch, PARAM_DAMPING) || can_rise(patch, PARAM_DRAG),
                  "Needs Damping or Drag above 0.");
  case PARAM_FOLD_SYMMETRY:
    return unless(can_rise(patch, PARAM_FOLD) || can_rise(patch, PARAM_SATURATION),
                  "Needs Fold or Saturation above 0.");
  case PARAM_RODS:
    return unless(can_rise(patch, PARAM_ROD_MASS1) || can_rise(patch, PARAM_ROD_MASS2),
                  "Needs a rod with mass.");
  case PARAM_SWAY_RATE: return unless(!choice(patch, PARAM_SWAY_SYNC), "It follows the tempo.");
  case PARAM_LFO_RATE: return unless(!choice(patch, PARAM_LFO_SYNC), "It follows the tempo.");
  case PARAM_DELAY_TIME: return unless(!choice(patch, PARAM_DELAY_SYNC), "It follows the tempo.");
  case PARAM_LFO2_RATE: return unless(!choice(patch, PARAM_LFO2_SYNC), "It follows the tempo.");
  case PARAM_ARP_SWING:
    return unless(choice(patch, PARAM_ARP_RATE), "Needs a rate that follows the tempo.");
  case PARAM_SETUP_CC_X:
  case PARAM_SETUP_CC_Y:
  case PARAM_SETUP_CC_CHANNEL: return unless(choice(patch, PARAM_SETUP_CC_OUT), "CC out is off.");
  default: return NULL;
  }
}
