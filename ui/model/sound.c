#include "ui/model/sound.h"

#include <math.h>
#include <string.h>

static const float SAME_NORMALISED = 1e-4f; // hosts round the values that they save

Sound sound_named(const Patch *patch, const char *name, const char *bank, const char *hint) {
  Sound sound = {.patch = *patch, .name.named = *patch};
  text_copy(sound.name.text, sizeof sound.name.text, name);
  text_copy(sound.name.bank, sizeof sound.name.bank, bank);
  text_copy(sound.name.hint, sizeof sound.name.hint, hint);
  return sound;
}

Bank factory_bank(VariantId variant) {
  return variant_is_effect(variant) ? (Bank){fx_presets, fx_preset_count}
                                    : (Bank){factory_presets, factory_preset_count};
}

bool sounds_alike(const Patch *a, const Patch *b) {
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    if (a->value[id] == b->value[id] || !param_is_sound(id)) continue;
    const float gap = param_to_normalised(id, a->value[id]) - param_to_normalised(id, b->value[id]);
    if (param_is_discrete(id) || fabsf(gap) > SAME_NORMALISED) return false;
  }
  return true;
}

bool same_name(const SoundName *a, const SoundName *b) {
  return strcmp(a->text, b->text) == 0 && strcmp(a->bank, b->bank) == 0 &&
         (!a->text[0] || sounds_alike(&a->named, &b->named));
}
