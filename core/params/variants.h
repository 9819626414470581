// The plugins in the bundle: each one's URI, ports and defaults. Safe on any thread.
#ifndef CORE_PARAMS_VARIANTS_H
#define CORE_PARAMS_VARIANTS_H

#include <stddef.h>
#include <stdint.h>

#include "core/params/params.h"

// The sets into which the SECTION rows of ports.def divide the ports.
typedef enum { PORTS_COMMON = 1, PORTS_STEREO_OUT = 2, PORTS_CV = 4 } PortSet;

// X(id, slug, name, LV2 class, port sets, description). The slug ends the URI and names the Turtle
// file. Hosts find a plugin's descriptor by its place here, so append only.
#define VARIANTS(X)                                                                                \
  X(STEREO, "stereo", "Swipple", "InstrumentPlugin", PORTS_COMMON | PORTS_STEREO_OUT,              \
    "A double pendulum as a synthesizer, from a sine to chaos.")                                   \
  X(CV, "cv", "Swipple CV", "InstrumentPlugin", PORTS_COMMON | PORTS_STEREO_OUT | PORTS_CV,        \
    "A double pendulum as a synthesizer, from a sine to chaos, with control voltages in and out.")

// X(variant, control, value), wherever a variant's default is not the one in ports.def.
#define VARIANT_DEFAULTS(X) X(CV, MODE, MODE_DRONE)

#define VARIANT_URI(slug) "urn:swipple:" slug

#define AS_VARIANT(id, ...) VARIANT_##id,
typedef enum { VARIANT_NONE = -1, VARIANTS(AS_VARIANT) VARIANT_COUNT } VariantId;
#undef AS_VARIANT

typedef struct {
  const char *uri, *slug, *name, *lv2_class, *description;
  unsigned port_sets;
} VariantInfo;

extern const VariantInfo variant_table[VARIANT_COUNT];

// VARIANT_NONE if no plugin has this URI.
VariantId variant_find(const char *uri);

float variant_default(VariantId variant, ParamId id);
Patch variant_defaults(VariantId variant);

typedef enum { PORT_ABSENT, PORT_SIGNAL, PORT_CONTROL, PORT_CV_OUTPUT, PORT_CV_INPUT } PortKind;

typedef struct {
  PortKind kind;
  int id;        // a SignalId, ParamId, CvOutput or CvInput
  bool optional; // a host may leave it unconnected
} Port;

#define NO_PORT UINT32_MAX

// PORT_ABSENT past the last port.
Port variant_port(VariantId variant, uint32_t index);

// NO_PORT if the variant lacks it.
uint32_t variant_port_index(VariantId variant, PortKind kind, int id);

#endif
