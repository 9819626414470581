#include "ui/model/macro_label.h"

#include <math.h>
#include <stdio.h>

#include "ui/model/slots.h"

static const char *short_name(ModTarget target) {
  static const char *const SHORT[TARGET_COUNT] = {[TARGET_LENGTH_RATIO] = "Lengths",
                                                  [TARGET_MASS_RATIO] = "Masses",
                                                  [TARGET_TWIN_DETUNE] = "Detune",
                                                  [TARGET_TWIN_BLOOM] = "Bloom",
                                                  [TARGET_FILTER_ENV] = "Filter env",
                                                  [TARGET_ATTACK] = "Attack",
                                                  [TARGET_DECAY] = "Decay",
                                                  [TARGET_SUSTAIN] = "Sustain",
                                                  [TARGET_RELEASE] = "Release",
                                                  [TARGET_ENV3_ATTACK] = "Attack 3",
                                                  [TARGET_ENV3_DECAY] = "Decay 3",
                                                  [TARGET_ENV3_SUSTAIN] = "Sustain 3",
                                                  [TARGET_ENV3_RELEASE] = "Release 3",
                                                  [TARGET_CHORUS_MIX] = "Chorus",
                                                  [TARGET_DELAY_MIX] = "Delay",
                                                  [TARGET_DELAY_FEEDBACK] = "Feedback",
                                                  [TARGET_DELAY_PINGPONG] = "Ping pong",
                                                  [TARGET_DELAY_WOBBLE] = "Wobble",
                                                  [TARGET_REVERB_MIX] = "Reverb",
                                                  [TARGET_REVERB_DECAY] = "Reverb tail",
                                                  [TARGET_REVERB_PREDELAY] = "Predelay",
                                                  [TARGET_MOD_SUSTAIN] = "Mod sus",
                                                  [TARGET_MOD_RELEASE] = "Mod rel",
                                                  [TARGET_CHORUS_DEPTH] = "Depth",
                                                  [TARGET_REVERB_TONE] = "Room tone",
                                                  [TARGET_REVERB_SIZE] = "Room size",
                                                  [TARGET_SHAKE_ANGLE] = "Angle"};
  return SHORT[target] ? SHORT[target] : target_name(target);
}

static float amount_of(const Patch *patch, int slot) {
  return patch->value[mod_slot_params[slot].amount];
}

static bool moves_alike(const Patch *patch, int one, int other) {
  return slot_target(patch, one) == slot_target(patch, other) &&
         amount_of(patch, one) * amount_of(patch, other) > 0;
}

// The last choices are a label that an earlier macro has, and Level, which mostly just makes up for
// the other slots.
static int main_slot(const Patch *patch, int macro, const int earlier[MACROS]) {
  int best = NO_SLOT;
  float furthest = 0;
  for (int slot = 0; slot < MOD_SLOTS; slot++) {
    if (!slot_is_active(patch, slot) || slot_source(patch, slot) != MACRO_SOURCES[macro].source)
      continue;
    bool needless = slot_target(patch, slot) == TARGET_LEVEL;
    for (int i = 0; i < macro; i++)
      needless |= earlier[i] != NO_SLOT && moves_alike(patch, slot, earlier[i]);
    const float reach = fabsf(amount_of(patch, slot)) + (needless ? 0.0f : 1.0f);
    if (reach > furthest) best = slot;
    furthest = fmaxf(furthest, reach);
  }
  return best;
}

void macro_label(const Patch *patch, ModSource macro, char label[MACRO_LABEL_SIZE]) {
  int slots[MACROS] = {0}, slot = NO_SLOT;
  for (int i = 0; i < MACROS; i++) {
    slots[i] = main_slot(patch, i, slots);
    if (MACRO_SOURCES[i].source == macro) slot = slots[i];
  }
  if (slot == NO_SLOT)
    snprintf(label, MACRO_LABEL_SIZE, "%s", source_name(macro));
  else
    snprintf(label, MACRO_LABEL_SIZE, "%s%s", short_name(slot_target(patch, slot)),
             amount_of(patch, slot) < 0 ? " ↓" : "");
}
