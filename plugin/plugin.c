// Every variant: the engine behind LV2's ports.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <lv2/core/lv2.h>
#include <lv2/core/lv2_util.h>
#include <lv2/log/logger.h>

#include "core/engine.h"
#include "core/params/variants.h"
#include "plugin/atoms.h"
#include "plugin/position.h"
#include "plugin/protocol.h"

// Frames rendered between two collections of controllers, so that no block is long enough to
// overfill the engine's list of them.
enum { MAX_SPAN = 8192 };

_Static_assert(ENGINE_MIDI_OUT_MAX *(sizeof(LV2_Atom_Event) + 8) + sizeof(Snapshot) + 256 <
                   EVENTS_OUT_BYTES,
               "events_out must hold a snapshot, every controller and their headers");

typedef struct {
  Engine *engine;
  double sample_rate;
  VariantId variant;
  Uris uris;
  AtomWriter output;

  const LV2_Atom_Sequence *events_in;
  LV2_Atom_Sequence *events_out;
  EngineBuffers buffers;
  const float *control[PARAM_COUNT]; // never NULL: an unconnected one points into `defaults`
  Patch defaults;
  uint32_t last_bits[PARAM_COUNT]; // of each control, as the engine last got it

  Position position;
  uint32_t watched_frames; // until snapshots stop, unless the window asks again
  Snapshot snapshot;
} Plugin;

static uint32_t bits_of(const float *value) {
  uint32_t bits;
  memcpy(&bits, value, sizeof bits);
  return bits;
}

static void cleanup(LV2_Handle handle) {
  Plugin *plugin = handle;
  if (plugin->engine) engine_destroy(plugin->engine);
  free(plugin);
}

static LV2_Handle instantiate(const LV2_Descriptor *descriptor, double sample_rate,
                              const char *bundle, const LV2_Feature *const *features) {
  (void)bundle;
  LV2_URID_Map *map = lv2_features_data(features, LV2_URID__map);
  LV2_Log_Logger logger;
  lv2_log_logger_init(&logger, map, lv2_features_data(features, LV2_LOG__log));
  if (!map) {
    lv2_log_error(&logger, "Swipple needs the host feature <%s>.\n", LV2_URID__map);
    return NULL;
  }
  if (!(sample_rate >= ENGINE_MIN_RATE && sample_rate <= ENGINE_MAX_RATE)) {
    lv2_log_error(&logger, "Swipple runs at sample rates from %d to %d Hz, not at %g Hz.\n",
                  ENGINE_MIN_RATE, ENGINE_MAX_RATE, sample_rate);
    return NULL;
  }

  Plugin *plugin = calloc(1, sizeof *plugin);
  if (!plugin) return NULL;
  plugin->engine = engine_create(sample_rate);
  if (!plugin->engine) {
    cleanup(plugin);
    return NULL;
  }
  plugin->sample_rate = sample_rate;
  plugin->variant = variant_find(descriptor->URI);
  plugin->defaults = variant_defaults(plugin->variant);
  plugin->uris = atom_uris_map(map);
  lv2_atom_forge_init(&plugin->output.forge, map);
  plugin->position = position_initial();
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    plugin->control[id] = &plugin->defaults.value[id];
    plugin->last_bits[id] = bits_of(plugin->control[id]);
  }
  engine_set_patch(plugin->engine, &plugin->defaults);
  return plugin;
}

static void connect_signal(Plugin *plugin, SignalId port, void *data) {
  switch (port) {
  case SIGNAL_EVENTS_IN: plugin->events_in = data; break;
  case SIGNAL_EVENTS_OUT: plugin->events_out = data; break;
  case SIGNAL_OUT_L: plugin->buffers.left = data; break;
  case SIGNAL_OUT_R: plugin->buffers.right = data; break;
  case SIGNAL_COUNT: break;
  }
}

static void connect_port(LV2_Handle handle, uint32_t index, void *data) {
  Plugin *plugin = handle;
  const Port port = variant_port(plugin->variant, index);
  switch (port.kind) {
  case PORT_SIGNAL: connect_signal(plugin, (SignalId)port.id, data); break;
  case PORT_CONTROL:
    plugin->control[port.id] = data ? data : &plugin->defaults.value[port.id];
    break;
  case PORT_CV_OUTPUT: plugin->buffers.cv_out[port.id] = data; break;
  case PORT_CV_INPUT: plugin->buffers.cv_in[port.id] = data; break;
  case PORT_ABSENT: break;
  }
}

static void watch_for(Plugin *plugin, uint32_t frames) {
  plugin->watched_frames = frames;
  engine_watch(plugin->engine, frames > 0);
}

static void activate(LV2_Handle handle) {
  Plugin *plugin = handle;
  engine_reset(plugin->engine);
  plugin->position = position_initial();
  watch_for(plugin, plugin->watched_frames); // a window may stay open across a restart
}

// Bits are compared, so that a port left at NaN counts as unchanged.
static void read_controls(Plugin *plugin) {
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    const uint32_t bits = bits_of(plugin->control[id]);
    if (__builtin_expect(bits == plugin->last_bits[id], true)) continue;
    plugin->last_bits[id] = bits;
    float value;
    memcpy(&value, &bits, sizeof value);
    engine_set_param(plugin->engine, id, isnan(value) ? plugin->defaults.value[id] : value);
  }
}

static void take_event(Plugin *plugin, const LV2_Atom *atom) {
  const Uris *uris = &plugin->uris;
  if (atom->type == uris->midi) {
    engine_midi(plugin->engine, (const uint8_t *)(atom + 1), atom->size);
    return;
  }
  const LV2_Atom_Object *object = atom_as_object(uris, atom);
  if (!object) return;
  if (object->body.otype == uris->position)
    engine_set_transport(plugin->engine,
                         position_update(&plugin->position, uris, object, plugin->sample_rate));
  else if (object->body.otype == uris->watch)
    watch_for(plugin, (uint32_t)(WATCH_LEASE_SECONDS * plugin->sample_rate));
  else if (object->body.otype == uris->unwatch)
    watch_for(plugin, 0);
}

static void render(Plugin *plugin, uint32_t from, uint32_t to) {
  while (from < to) {
    const uint32_t span = to - from < MAX_SPAN ? to - from : MAX_SPAN;
    engine_render(plugin->engine, &plugin->buffers, from, span);
    from += span;
    size_t count = 0;
    const MidiOut *messages = engine_take_midi(plugin->engine, &count);
    for (size_t i = 0; i < count; i++)
      atom_add_midi(&plugin->output, &plugin->uris, messages[i].frame, messages[i].bytes,
                    sizeof messages[i].bytes);
  }
}

// On the block's last frame, and so after every controller.
static void send_snapshot(Plugin *plugin, uint32_t frames) {
  if (engine_take_snapshot(plugin->engine, &plugin->snapshot))
    atom_add_message(&plugin->output, frames - 1, plugin->uris.snapshot, plugin->uris.snapshot_data,
                     &plugin->snapshot, sizeof plugin->snapshot);
  if (plugin->watched_frames > frames)
    plugin->watched_frames -= frames;
  else
    watch_for(plugin, 0);
}

static void run(LV2_Handle handle, uint32_t frames) {
  Plugin *plugin = handle;
  AtomReader input = atom_events(&plugin->uris, plugin->events_in);
  // Output into the input's own buffer would overwrite events not yet read.
  const bool in_place = plugin->events_out == plugin->events_in;
  atom_begin_output(&plugin->output, in_place ? NULL : plugin->events_out);

  read_controls(plugin);
  uint32_t done = 0;
  for (const LV2_Atom_Event *event; (event = atom_next_event(&input));) {
    // An event out of order acts at once, and one beyond the block at its end.
    if (event->time.frames > done) {
      const uint32_t due = event->time.frames < frames ? (uint32_t)event->time.frames : frames;
      render(plugin, done, due);
      done = due;
    }
    take_event(plugin, &event->body);
  }
  render(plugin, done, frames);
  if (plugin->watched_frames > 0 && frames > 0) send_snapshot(plugin, frames);
}

static const void *extension_data(const char *uri) {
  (void)uri;
  return NULL;
}

#define AS_DESCRIPTOR(id, slug, ...)                                                               \
  {VARIANT_URI(slug), instantiate, connect_port, activate, run, NULL, cleanup, extension_data},

LV2_SYMBOL_EXPORT const LV2_Descriptor *lv2_descriptor(uint32_t index) {
  static const LV2_Descriptor descriptors[] = {VARIANTS(AS_DESCRIPTOR)};
  return index < VARIANT_COUNT ? &descriptors[index] : NULL;
}
