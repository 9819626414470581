#include "tools/jack/ports.h"

#include <jack/metadata.h>
#include <lv2/core/lv2.h>
#include <stdio.h>

#define XSD_INTEGER "http://www.w3.org/2001/XMLSchema#integer"

// Metadata is advice to patchbays, so a server that keeps none is no failure.
static void describe(jack_client_t *jack, jack_port_t *port, const char *key, const char *text) {
  jack_set_property(jack, jack_port_uuid(port), key, text, "text/plain");
}

static void describe_number(jack_client_t *jack, jack_port_t *port, const char *key, int number) {
  char text[16];
  snprintf(text, sizeof text, "%d", number);
  jack_set_property(jack, jack_port_uuid(port), key, text, XSD_INTEGER);
}

static jack_port_t *register_signal(jack_client_t *jack, SignalId id) {
  const bool midi = signal_table[id].carries == CARRIES_ATOMS;
  return jack_port_register(
      jack, signal_table[id].symbol, midi ? JACK_DEFAULT_MIDI_TYPE : JACK_DEFAULT_AUDIO_TYPE,
      signal_table[id].flows == FLOWS_IN ? JackPortIsInput : JackPortIsOutput, 0);
}

static jack_port_t *register_cv(jack_client_t *jack, const CvInfo *info, unsigned long direction) {
  jack_port_t *port = jack_port_register(jack, info->symbol, JACK_DEFAULT_AUDIO_TYPE, direction, 0);
  if (!port) return NULL;
  describe(jack, port, JACK_METADATA_SIGNAL_TYPE, "CV");
  describe_number(jack, port, LV2_CORE__minimum, (int)info->min);
  describe_number(jack, port, LV2_CORE__maximum, (int)info->max);
  return port;
}

bool jack_ports_register(jack_client_t *jack, JackPorts *ports) {
  Port row;
  for (uint32_t index = 0; (row = variant_port(VARIANT_CV, index)).kind != PORT_ABSENT; index++) {
    if (row.kind == PORT_CONTROL) continue;
    jack_port_t *port;
    const char *name;
    if (row.kind == PORT_SIGNAL) {
      port = ports->signal[row.id] = register_signal(jack, (SignalId)row.id);
      name = signal_table[row.id].name;
    } else if (row.kind == PORT_CV_OUTPUT) {
      port = ports->cv_out[row.id] = register_cv(jack, &cv_output_table[row.id], JackPortIsOutput);
      name = cv_output_table[row.id].name;
    } else {
      port = ports->cv_in[row.id] = register_cv(jack, &cv_input_table[row.id], JackPortIsInput);
      name = cv_input_table[row.id].name;
    }
    if (!port) return false;
    describe(jack, port, JACK_METADATA_PRETTY_NAME, name);
    describe_number(jack, port, JACK_METADATA_ORDER, (int)index);
  }
  return true;
}

static float *buffer_if_joined(jack_port_t *port, jack_nframes_t frames) {
  return jack_port_connected(port) ? jack_port_get_buffer(port, frames) : NULL;
}

EngineBuffers jack_ports_buffers(const JackPorts *ports, jack_nframes_t frames) {
  EngineBuffers buffers = {.left = jack_port_get_buffer(ports->signal[SIGNAL_OUT_L], frames),
                           .right = jack_port_get_buffer(ports->signal[SIGNAL_OUT_R], frames)};
  for (int i = 0; i < CV_OUT_COUNT; i++)
    buffers.cv_out[i] = buffer_if_joined(ports->cv_out[i], frames);
  for (int i = 0; i < CV_IN_COUNT; i++)
    buffers.cv_in[i] = buffer_if_joined(ports->cv_in[i], frames);
  return buffers;
}
