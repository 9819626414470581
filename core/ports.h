// The LV2 port indices of both plugins, from core/ports.def. Safe on any thread.
#ifndef CORE_PORTS_H
#define CORE_PORTS_H

#include <stdbool.h>
#include <stdint.h>

#include "core/params.h"

// These come first, so each is also its port's index in both plugins.
typedef enum {
#define SIGNAL(id, ...) PORT_##id,
#include "core/ports.def"
  SIGNAL_COUNT
} SignalPort;

typedef enum { PORT_ABSENT, PORT_SIGNAL, PORT_CONTROL, PORT_CV_OUTPUT, PORT_CV_INPUT } PortKind;

typedef struct {
  PortKind kind;
  int id; // a SignalPort, ParamId, CvOutput or CvInput
} Port;

// PORT_ABSENT past the last port.
Port port_at(uint32_t index, bool cv_plugin);
uint32_t port_index_of(ParamId id, bool cv_plugin);

#endif
