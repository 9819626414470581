#include "core/params/variants.h"

#include <string.h>

#define AS_INFO(id, slug, name, lv2_class, port_sets, description)                                 \
  {VARIANT_URI(slug), slug, name, lv2_class, description, port_sets},
const VariantInfo variant_table[VARIANT_COUNT] = {VARIANTS(AS_INFO)};

enum { REQUIRED, OPTIONAL };

// A row that begins a section has a set, and no port.
typedef struct {
  Port port;
  unsigned set;
} Row;

static const Row ROWS[] = {
#define SECTION(set, connection) {{PORT_ABSENT, 0, connection}, PORTS_##set},
#define SIGNAL(id, ...) {{PORT_SIGNAL, SIGNAL_##id, false}, 0},
#define CONTROL(id, ...) {{PORT_CONTROL, PARAM_##id, false}, 0},
#define CV_OUTPUT(id, ...) {{PORT_CV_OUTPUT, CV_OUT_##id, false}, 0},
#define CV_INPUT(id, ...) {{PORT_CV_INPUT, CV_IN_##id, false}, 0},
#include "core/params/ports.def"
};

typedef struct {
  VariantId variant;
  const Row *next, *section;
} PortWalk;

static Port next_port(PortWalk *walk) {
  while (walk->next < ROWS + sizeof ROWS / sizeof *ROWS) {
    const Row *row = walk->next++;
    if (row->set)
      walk->section = row;
    else if (walk->section->set & variant_table[walk->variant].port_sets)
      return (Port){row->port.kind, row->port.id, walk->section->port.optional};
  }
  return (Port){PORT_ABSENT, 0, false};
}

Port variant_port(VariantId variant, uint32_t index) {
  PortWalk walk = {variant, ROWS, ROWS};
  Port port = next_port(&walk);
  while (port.kind != PORT_ABSENT && index-- > 0) port = next_port(&walk);
  return port;
}

uint32_t variant_port_index(VariantId variant, PortKind kind, int id) {
  PortWalk walk = {variant, ROWS, ROWS};
  for (uint32_t index = 0;; index++) {
    const Port port = next_port(&walk);
    if (port.kind == PORT_ABSENT) return NO_PORT;
    if (port.kind == kind && port.id == id) return index;
  }
}

VariantId variant_find(const char *uri) {
  for (VariantId variant = 0; variant < VARIANT_COUNT; variant++)
    if (strcmp(variant_table[variant].uri, uri) == 0) return variant;
  return VARIANT_NONE;
}

float variant_default(VariantId variant, ParamId id) {
#define AS_EXCEPTION(of, control, value)                                                           \
  if (variant == VARIANT_##of && id == PARAM_##control) return (float)(value);
  VARIANT_DEFAULTS(AS_EXCEPTION)
  return param_table[id].initial;
}

Patch variant_defaults(VariantId variant) {
  Patch patch;
  for (ParamId id = 0; id < PARAM_COUNT; id++) patch.value[id] = variant_default(variant, id);
  return patch;
}
