#include "files/host_preset.h"

#include "core/params/variants.h"

bool host_preset_begin(PatchFile *preset, const char *plugin, const char *name, Error *error) {
  const VariantId variant = variant_find(plugin);
  if (variant == VARIANT_NONE)
    return error_set(error, "this is a preset for %s, not for Swipple", plugin);
  *preset = (PatchFile){.patch = variant_defaults(variant),
                        .variant = variant_is_effect(variant) ? VARIANT_FX : VARIANT_STEREO};
  text_copy(preset->name, sizeof preset->name, name);
  return true;
}

void host_preset_set(PatchFile *preset, const char *symbol, float value) {
  const ParamId id = param_find(symbol);
  if (id == PARAM_NONE || id == PARAM_ENABLED || id == PARAM_TRIGGER) return;
  preset->patch.value[id] = param_clamp(id, value);
  preset->named[id] = true;
}
