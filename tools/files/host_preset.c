#include "tools/files/host_preset.h"

#include <stdlib.h>
#include <string.h>

#include "core/params/variants.h"
#include "tools/files/input_file.h"
#include "tools/files/number.h"
#include "tools/files/text.h"

bool host_preset_begin(PatchFile *preset, const char *plugin, const char *name, Problem *problem) {
  const VariantId variant = variant_find(plugin);
  if (variant == VARIANT_NONE)
    return problem_set(problem, "this is a preset for %s, not for Swipple", plugin);
  *preset = (PatchFile){.patch = variant_defaults(variant)};
  text_copy(preset->name, sizeof preset->name, name);
  return true;
}

void host_preset_set(PatchFile *preset, const char *symbol, float value) {
  const ParamId id = param_find(symbol);
  if (id == PARAM_NONE || id == PARAM_ENABLED || id == PARAM_TRIGGER) return;
  preset->patch.value[id] = param_clamp(id, value);
  preset->named[id] = true;
}

// Carla's elements have no attributes, and the ones wanted here hold only URIs, symbols and
// numbers. So it is enough to walk from tag to tag.
typedef struct {
  char *rest;
  const char *name, *content; // the content runs up to the next tag
} Tag;

static bool next_tag(Tag *tag) {
  char *close = tag->rest ? strchr(tag->rest, '>') : NULL;
  if (!close) return false;
  *close = '\0';
  tag->name = tag->rest;
  tag->rest = strchr(close + 1, '<');
  if (tag->rest) *tag->rest++ = '\0';
  tag->content = text_trim(close + 1);
  return true;
}

static bool read_carla_tags(Tag tag, PatchFile *preset, Problem *problem) {
  const char *symbol = "";
  bool ours = false;
  int plugins = 0;
  while (next_tag(&tag)) {
    if (strcmp(tag.name, "URI") == 0 && variant_find(tag.content) != VARIANT_NONE) {
      ours = host_preset_begin(preset, tag.content, "", problem);
      plugins++;
    } else if (strcmp(tag.name, "/Data") == 0) {
      ours = false;
    } else if (strcmp(tag.name, "Symbol") == 0) {
      symbol = tag.content;
    } else if (strcmp(tag.name, "/Parameter") == 0) {
      symbol = "";
    } else if (ours && *symbol && strcmp(tag.name, "Value") == 0) {
      double value;
      if (!number_read(tag.content, &value, problem)) return problem_in(problem, "%s", symbol);
      host_preset_set(preset, symbol, (float)value);
    }
  }
  if (ours) return problem_set(problem, "the file is cut short");
  if (plugins > 1)
    return problem_set(problem, "it holds %d Swipples; save the state of one in Carla", plugins);
  return plugins == 1 || problem_set(problem, "it holds no Swipple");
}

bool carla_preset_read(const char *path, PatchFile *preset, Problem *problem) {
  char *text = input_read_text(path, problem);
  if (!text) return false;
  const bool done = read_carla_tags((Tag){.rest = text}, preset, problem);
  free(text);
  return done || problem_in(problem, "%s", path);
}
