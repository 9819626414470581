// Prints what projects depend on, one fact a line, as a host reads it from the bundle.
#include <stdio.h>
#include <stdlib.h>

#include <lv2/presets/presets.h>

#include "tests/plugin/host.h"

static void print_port(const char *uri, const Host *host, uint32_t index) {
  static const char *const KINDS[] = {
      [HOST_CONTROL] = "control", [HOST_AUDIO] = "audio",
      [HOST_AUDIO_IN] = "audio",  [HOST_CV_IN] = "cv-in",
      [HOST_CV_OUT] = "cv-out",   [HOST_ATOMS_IN] = "atoms",
      [HOST_ATOMS_OUT] = "atoms", [HOST_CONTROL_OUT] = "control-out"};
  const HostPort *port = &host->port[index];
  const LilvPlugin *plugin = host_plugin(uri);
  LilvScalePoints *choices =
      lilv_port_get_scale_points(plugin, lilv_plugin_get_port_by_index(plugin, index));
  printf("%s port %03u %s %s", uri, index, port->symbol, KINDS[port->kind]);
  if (port->kind != HOST_AUDIO && port->kind != HOST_AUDIO_IN && port->kind < HOST_ATOMS_IN) {
    printf(" default %g from %g", (double)port->initial, (double)port->min);
    // A list of choices may grow, so its end is no promise.
    if (!choices) printf(" to %g", (double)port->max);
  }
  putchar('\n');
  LILV_FOREACH(scale_points, i, choices) {
    const LilvScalePoint *choice = lilv_scale_points_get(choices, i);
    printf("choice %s %02d %s\n", port->symbol,
           lilv_node_as_int(lilv_scale_point_get_value(choice)),
           lilv_node_as_string(lilv_scale_point_get_label(choice)));
  }
  lilv_scale_points_free(choices);
}

static void print_plugin(const char *uri) {
  Host *host = host_open(uri, HOST_RATE);
  if (!host) exit(EXIT_FAILURE);
  for (uint32_t index = 0; index < host->port_count; index++) print_port(uri, host, index);
  host_close(host);

  LilvNodes *presets = lilv_plugin_get_related(host_plugin(uri), host_node(LV2_PRESETS__Preset));
  LILV_FOREACH(nodes, i, presets) {
    const LilvNode *preset = lilv_nodes_get(presets, i);
    LilvNode *name = lilv_world_get(host_world(), preset, host_node(LILV_NS_RDFS "label"), NULL);
    printf("preset %s %s\n", lilv_node_as_uri(preset), lilv_node_as_string(name));
    lilv_node_free(name);
  }
  lilv_nodes_free(presets);
}

int main(void) {
  print_plugin(SWIPPLE_STEREO_URI);
  print_plugin(SWIPPLE_CV_URI);
  print_plugin(SWIPPLE_FX_URI);
  print_plugin(SWIPPLE_FX_MONO_URI);
  return EXIT_SUCCESS;
}
