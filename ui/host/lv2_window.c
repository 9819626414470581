// The LV2 entry point of the window, which serves both plugins.
#include <lv2/atom/forge.h>
#include <lv2/core/lv2_util.h>
#include <lv2/midi/midi.h>
#include <lv2/options/options.h>
#include <lv2/ui/ui.h>
#include <lv2/urid/urid.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/params/variants.h"
#include "plugin/protocol.h"
#include "ui/host/x11_window.h"

enum { FLOAT_PROTOCOL = 0 };

typedef struct {
  LV2_URID transfer, midi, watch, unwatch, snapshot, snapshot_key;
} Urids;

typedef struct {
  LV2UI_Write_Function write;
  LV2UI_Controller controller;
  const LV2UI_Touch *touch; // may be NULL
  Urids urids;
  LV2_Atom_Forge forge;
  VariantId variant;
  double watch_due; // 0 until the first request for snapshots
  Panel *panel;
  X11Window *window;
} Ui;

static void write_port(void *context, ParamId id, float value) {
  const Ui *ui = context;
  ui->write(ui->controller, variant_port_index(ui->variant, PORT_CONTROL, id), sizeof value,
            FLOAT_PROTOCOL, &value);
}

static void touch_port(void *context, ParamId id, bool held) {
  const Ui *ui = context;
  if (ui->touch)
    ui->touch->touch(ui->touch->handle, variant_port_index(ui->variant, PORT_CONTROL, id), held);
}

static void send_atom(const Ui *ui, const LV2_Atom *atom) {
  ui->write(ui->controller, variant_port_index(ui->variant, PORT_SIGNAL, SIGNAL_EVENTS_IN),
            lv2_atom_total_size(atom), ui->urids.transfer, atom);
}

// Room for a message that holds no text, aligned as atoms must be.
typedef union {
  LV2_Atom atom;
  uint64_t words[16];
} SmallMessage;

static void send_midi(void *context, const uint8_t bytes[3]) {
  Ui *ui = context;
  SmallMessage message;
  lv2_atom_forge_set_buffer(&ui->forge, (uint8_t *)&message, sizeof message);
  lv2_atom_forge_atom(&ui->forge, 3, ui->urids.midi);
  lv2_atom_forge_write(&ui->forge, bytes, 3);
  send_atom(ui, &message.atom);
}

static void send_request(Ui *ui, LV2_URID type) {
  SmallMessage message;
  LV2_Atom_Forge_Frame object;
  lv2_atom_forge_set_buffer(&ui->forge, (uint8_t *)&message, sizeof message);
  lv2_atom_forge_object(&ui->forge, &object, 0, type);
  lv2_atom_forge_pop(&ui->forge, &object);
  send_atom(ui, &message.atom);
}

static Urids map_urids(const LV2_URID_Map *map) {
  return (Urids){.transfer = map->map(map->handle, LV2_ATOM__eventTransfer),

                 .midi = map->map(map->handle, LV2_MIDI__MidiEvent),
                 .watch = map->map(map->handle, SWIPPLE_WATCH_URI),
                 .unwatch = map->map(map->handle, SWIPPLE_UNWATCH_URI),
                 .snapshot = map->map(map->handle, SWIPPLE_SNAPSHOT_URI),
                 .snapshot_key = map->map(map->handle, SWIPPLE_FRAME_URI)};
}

// 0 if the host does not say.
static double host_scale(const LV2_URID_Map *map, const LV2_Options_Option *option) {
  const LV2_URID key = map->map(map->handle, LV2_UI__scaleFactor);
  const LV2_URID type = map->map(map->handle, LV2_ATOM__Float);
  for (; option && option->key; option++)
    if (option->key == key && option->type == type && option->value)
      return *(const float *)option->value;
  return 0;
}

static void cleanup(LV2UI_Handle handle) {
  Ui *ui = handle;
  x11_close(ui->window);
  panel_destroy(ui->panel);
  if (ui->watch_due > 0) send_request(ui, ui->urids.unwatch);
  free(ui);
}

static LV2UI_Handle refuse(Ui *ui, const char *reason) {
  fprintf(stderr, "Swipple cannot open its window: %s\n", reason);
  if (ui) cleanup(ui);
  return NULL;
}

static LV2UI_Handle instantiate(const LV2UI_Descriptor *descriptor, const char *plugin_uri,
                                const char *bundle_path, LV2UI_Write_Function write,
                                LV2UI_Controller controller, LV2UI_Widget *widget,
                                const LV2_Feature *const *features) {
  (void)descriptor, (void)bundle_path;
  LV2_URID_Map *map = lv2_features_data(features, LV2_URID__map);
  if (!map) return refuse(NULL, "the host does not offer urid:map");
  if (variant_find(plugin_uri) == VARIANT_NONE) return refuse(NULL, "the plugin is not Swipple");
  Ui *ui = calloc(1, sizeof *ui);
  if (!ui) return refuse(NULL, "out of memory");
  *ui = (Ui){.write = write,
             .controller = controller,
             .touch = lv2_features_data(features, LV2_UI__touch),
             .urids = map_urids(map),
             .variant = variant_find(plugin_uri)};
  lv2_atom_forge_init(&ui->forge, map);
  ui->panel = panel_create(
      (PanelHost){.context = ui, .set = write_port, .touch = touch_port, .midi = send_midi});
  if (!ui->panel) return refuse(ui, "out of memory");
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    panel_set_value(ui->panel, id, variant_default(ui->variant, id));
  ui->window = x11_open(
      ui->panel,
      (X11Options){.parent = (uintptr_t)lv2_features_data(features, LV2_UI__parent),
                   .scale = host_scale(map, lv2_features_data(features, LV2_OPTIONS__options)),
                   .title = "Swipple"});
  if (!ui->window) return refuse(ui, "no X display");
  *widget = (LV2UI_Widget)x11_handle(ui->window); // NOLINT(performance-no-int-to-ptr): as LV2 asks

  const LV2UI_Resize *resize = lv2_features_data(features, LV2_UI__resize);
  int width, height;
  x11_size(ui->window, &width, &height);
  if (resize) resize->ui_resize(resize->handle, width, height);
  return ui;
}

// The object has one property, so a snapshot has one possible size and layout.
static void take_snapshot(Ui *ui, const void *buffer, uint32_t size) {
  struct {
    LV2_Atom_Object object;
    LV2_Atom_Property_Body property;
    Snapshot snapshot;
  } message;
  if (size < sizeof message) return;
  memcpy(&message, buffer, sizeof message);
  if (message.object.atom.type == ui->forge.Object &&
      message.object.body.otype == ui->urids.snapshot &&
      message.property.key == ui->urids.snapshot_key &&
      message.property.value.type == ui->forge.Chunk &&
      message.property.value.size == sizeof message.snapshot)
    panel_show_snapshot(ui->panel, &message.snapshot);
}

static void port_event(LV2UI_Handle handle, uint32_t index, uint32_t size, uint32_t protocol,
                       const void *buffer) {
  Ui *ui = handle;
  const Port port = variant_port(ui->variant, index);
  if (port.kind == PORT_CONTROL && protocol == FLOAT_PROTOCOL && size == sizeof(float))
    panel_set_value(ui->panel, port.id, *(const float *)buffer);
  else if (port.kind == PORT_SIGNAL && port.id == SIGNAL_EVENTS_OUT &&
           protocol == ui->urids.transfer)
    take_snapshot(ui, buffer, size);
}

static int idle(LV2UI_Handle handle) {
  Ui *ui = handle;
  if (!x11_update(ui->window)) return 1;
  const double now = monotonic_seconds();
  if (now >= ui->watch_due) {
    ui->watch_due = now + WATCH_LEASE_SECONDS / 3.0;
    send_request(ui, ui->urids.watch);
  }
  return 0;
}

static const void *extension_data(const char *uri) {
  static const LV2UI_Idle_Interface IDLE = {idle};
  return strcmp(uri, LV2_UI__idleInterface) == 0 ? &IDLE : NULL;
}

LV2_SYMBOL_EXPORT const LV2UI_Descriptor *lv2ui_descriptor(uint32_t index) {
  static const LV2UI_Descriptor DESCRIPTOR = {SWIPPLE_UI_URI, instantiate, cleanup, port_event,
                                              extension_data};
  return index == 0 ? &DESCRIPTOR : NULL;
}
