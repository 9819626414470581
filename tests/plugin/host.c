#include "tests/plugin/host.h"

#include <stdlib.h>
#include <string.h>

#include <lv2/atom/forge.h>
#include <lv2/atom/util.h>
#include <lv2/midi/midi.h>
#include <lv2/time/time.h>

static HostPortKind kind_of(const LilvPlugin *plugin, const LilvPort *port) {
  const bool is_input = lilv_port_is_a(plugin, port, host_node(LV2_CORE__InputPort));
  if (lilv_port_is_a(plugin, port, host_node(LV2_CORE__AudioPort)))
    return is_input ? HOST_AUDIO_IN : HOST_AUDIO;
  if (lilv_port_is_a(plugin, port, host_node(LV2_CORE__ControlPort)))
    return is_input ? HOST_CONTROL : HOST_CONTROL_OUT;
  if (lilv_port_is_a(plugin, port, host_node(LV2_CORE__CVPort)))
    return is_input ? HOST_CV_IN : HOST_CV_OUT;
  return is_input ? HOST_ATOMS_IN : HOST_ATOMS_OUT;
}

static void read_ports(Host *host, const LilvPlugin *plugin) {
  float min[HOST_MAX_PORTS], max[HOST_MAX_PORTS], initial[HOST_MAX_PORTS];
  host->port_count = lilv_plugin_get_num_ports(plugin);
  assert_in_range(host->port_count, 1, HOST_MAX_PORTS);
  lilv_plugin_get_port_ranges_float(plugin, min, max, initial);
  for (uint32_t i = 0; i < host->port_count; i++) {
    const LilvPort *port = lilv_plugin_get_port_by_index(plugin, i);
    const HostPortKind kind = kind_of(plugin, port);
    const bool has_signal = kind >= HOST_AUDIO && kind <= HOST_CV_OUT;
    if (kind == HOST_AUDIO_IN) min[i] = -(max[i] = 1);
    host->port[i] = (HostPort){.symbol = lilv_node_as_string(lilv_port_get_symbol(plugin, port)),
                               .kind = kind,
                               .min = min[i],
                               .max = max[i],
                               .initial = initial[i],
                               .value = initial[i],
                               .signal = has_signal ? calloc(HOST_MAX_BLOCK, sizeof(float)) : NULL};
  }
}

static void clear_input(Host *host) {
  *host->input = (LV2_Atom_Sequence){{sizeof host->input->body, host->sequence_type}, {0, 0}};
  *host->transport = *host->input;
}

Host *host_open(const char *uri, double rate) {
  const LV2_Feature map = {LV2_URID__map, host_map()};
  const LV2_Feature *const features[] = {&map, NULL};
  LilvInstance *instance = lilv_plugin_instantiate(host_plugin(uri), rate, features);
  if (!instance) return NULL;

  Host *host = malloc(sizeof *host);
  *host = (Host){.instance = instance,
                 .input = calloc(1, HOST_ATOM_BYTES),
                 .transport = calloc(1, HOST_ATOM_BYTES),
                 .output = calloc(1, HOST_ATOM_BYTES),
                 .output_room = HOST_ATOM_BYTES,
                 .sequence_type = host_urid(LV2_ATOM__Sequence),
                 .chunk_type = host_urid(LV2_ATOM__Chunk),
                 .midi_type = host_urid(LV2_MIDI__MidiEvent),
                 .object_type = host_urid(LV2_ATOM__Object)};
  read_ports(host, host_plugin(uri));
  clear_input(host);
  host_connect_all(host);
  lilv_instance_activate(instance);
  return host;
}

void host_close(Host *host) {
  lilv_instance_deactivate(host->instance);
  lilv_instance_free(host->instance);
  for (uint32_t i = 0; i < host->port_count; i++) free(host->port[i].signal);
  free(host->input);
  free(host->transport);
  free(host->output);
  free(host);
}

void host_reactivate(Host *host) {
  lilv_instance_deactivate(host->instance);
  lilv_instance_activate(host->instance);
}

void host_connect_all(Host *host) {
  int atom_inputs = 0;
  for (uint32_t i = 0; i < host->port_count; i++) {
    HostPort *port = &host->port[i];
    void *data = port->signal ? port->signal : &port->value;
    if (port->kind == HOST_ATOMS_IN) data = atom_inputs++ == 0 ? host->input : host->transport;
    if (port->kind == HOST_ATOMS_OUT) data = host->output;
    lilv_instance_connect_port(host->instance, i, data);
  }
}

uint32_t host_index(const Host *host, const char *symbol) {
  for (uint32_t i = 0; i < host->port_count; i++)
    if (strcmp(host->port[i].symbol, symbol) == 0) return i;
  fail_msg("no port is called %s", symbol);
  return 0;
}

void host_set(Host *host, const char *symbol, float value) {
  host->port[host_index(host, symbol)].value = value;
}

float *host_signal(const Host *host, const char *symbol) {
  return host->port[host_index(host, symbol)].signal;
}

float *host_left_output(const Host *host) {
  const HostPort *port = host->port;
  while (port->kind != HOST_AUDIO) port++;
  return port->signal;
}

void host_fill_audio_inputs(const Host *host) {
  for (const HostPort *port = host->port; port < host->port + host->port_count; port++)
    for (int n = 0; port->kind == HOST_AUDIO_IN && n < HOST_MAX_BLOCK; n++)
      port->signal[n] = (float)(n % 128 - 60) / 256;
}

void host_connect(Host *host, const char *symbol, void *data) {
  lilv_instance_connect_port(host->instance, host_index(host, symbol), data);
}

void host_add_event(Host *host, int64_t frame, LV2_URID type, const void *body, uint32_t size) {
  const uint32_t whole = lv2_atom_pad_size((uint32_t)sizeof(LV2_Atom_Event) + size);
  assert_true(lv2_atom_total_size(&host->input->atom) + whole <= HOST_ATOM_BYTES);
  LV2_Atom_Event *event = lv2_atom_sequence_end(&host->input->body, host->input->atom.size);
  *event = (LV2_Atom_Event){.time.frames = frame, .body = {size, type}};
  memcpy(event + 1, body, size);
  host->input->atom.size += whole;
}

void host_add_midi(Host *host, int64_t frame, uint8_t status, uint8_t first, uint8_t second) {
  host_add_event(host, frame, host->midi_type, (uint8_t[]){status, first, second}, 3);
}

static void forge_number(LV2_Atom_Forge *forge, LV2_URID type, double number) {
  if (type == forge->Int)
    lv2_atom_forge_int(forge, (int32_t)number);
  else if (type == forge->Long)
    lv2_atom_forge_long(forge, (int64_t)number);
  else if (type == forge->Float)
    lv2_atom_forge_float(forge, (float)number);
  else
    lv2_atom_forge_double(forge, number);
}

void host_add_object(Host *host, int64_t frame, const char *type, const HostProperty *properties) {
  _Alignas(8) uint8_t bytes[512];
  LV2_Atom_Forge forge;
  LV2_Atom_Forge_Frame object;
  lv2_atom_forge_init(&forge, host_map());
  lv2_atom_forge_set_buffer(&forge, bytes, sizeof bytes);
  const LV2_Atom *atom =
      lv2_atom_forge_deref(&forge, lv2_atom_forge_object(&forge, &object, 0, host_urid(type)));
  for (; properties && properties->key; properties++) {
    lv2_atom_forge_key(&forge, host_urid(properties->key));
    forge_number(&forge, host_urid(properties->type), properties->number);
  }
  lv2_atom_forge_pop(&forge, &object);
  host_add_event(host, frame, atom->type, atom + 1, atom->size);
}

void host_add_message(Host *host, int64_t frame, const char *type, const HostValue *values) {
  _Alignas(8) uint8_t bytes[HOST_ATOM_BYTES];
  LV2_Atom_Forge forge;
  LV2_Atom_Forge_Frame object;
  lv2_atom_forge_init(&forge, host_map());
  lv2_atom_forge_set_buffer(&forge, bytes, HOST_ATOM_BYTES);
  const LV2_Atom *atom =
      lv2_atom_forge_deref(&forge, lv2_atom_forge_object(&forge, &object, 0, host_urid(type)));
  for (; values->key; values++) {
    lv2_atom_forge_key(&forge, host_urid(values->key));
    lv2_atom_forge_atom(&forge, (uint32_t)values->size, host_urid(values->type));
    assert_true(lv2_atom_forge_write(&forge, values->data, (uint32_t)values->size));
  }
  lv2_atom_forge_pop(&forge, &object);
  host_add_event(host, frame, atom->type, atom + 1, atom->size);
}

void host_add_transport(Host *host, int64_t frame, double speed, double beats_per_minute) {
  host_add_object(host, frame, LV2_TIME__Position,
                  (HostProperty[]){{LV2_TIME__frame, LV2_ATOM__Long, 0},
                                   {LV2_TIME__speed, LV2_ATOM__Float, speed},
                                   {LV2_TIME__beatsPerMinute, LV2_ATOM__Float, beats_per_minute},
                                   {0}});
}

void host_run(Host *host, uint32_t frames) {
  host->output->atom = (LV2_Atom){host->output_room, host->chunk_type};
  lilv_instance_run(host->instance, frames);
  clear_input(host);
}

void host_record(Host *host, float *left, uint32_t frames, uint32_t block) {
  for (uint32_t done = 0; done < frames; done += block) {
    const uint32_t count = frames - done < block ? frames - done : block;
    host_run(host, count);
    memcpy(left + done, host_left_output(host), count * sizeof *left);
  }
}
