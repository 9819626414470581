// The JACK ports, named by the plugin's symbols.
#ifndef TOOLS_JACK_PORTS_H
#define TOOLS_JACK_PORTS_H

#include <jack/jack.h>

#include "core/engine.h"
#include "core/params/variants.h"

typedef struct {
  jack_port_t *signal[SIGNAL_COUNT], *cv_out[CV_OUT_COUNT], *cv_in[CV_IN_COUNT];
} JackPorts;

// Also describes them in JACK's metadata. Not for the audio thread.
bool jack_ports_register(jack_client_t *jack, JackPorts *ports);

// For one period, on the audio thread. CV ports that nothing is joined to are NULL.
EngineBuffers jack_ports_buffers(const JackPorts *ports, jack_nframes_t frames);

#endif
