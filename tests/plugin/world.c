// What all of the test host's instances share: the bundle's Turtle and the URID map.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/plugin/host.h"

enum { MAX_URIS = 256 };

static LilvWorld *world;
static LilvNode *nodes[MAX_URIS]; // a URID is an index into these, plus 1
static uint32_t node_count;

static void free_world(void) {
  for (uint32_t i = 0; i < node_count; i++) lilv_node_free(nodes[i]);
  lilv_world_free(world);
}

LilvWorld *host_world(void) {
  if (world) return world;
  const char *build = getenv("BUILD");
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/lv2/swipple.lv2/", build ? build : "build");
  world = lilv_world_new();
  LilvNode *bundle = lilv_new_file_uri(world, NULL, path);
  lilv_world_load_bundle(world, bundle);
  lilv_node_free(bundle);
  atexit(free_world);
  return world;
}

LV2_URID host_urid(const char *uri) {
  for (uint32_t i = 0; i < node_count; i++)
    if (strcmp(lilv_node_as_uri(nodes[i]), uri) == 0) return i + 1;
  assert_true(node_count < MAX_URIS);
  nodes[node_count] = lilv_new_uri(host_world(), uri);
  return ++node_count;
}

const LilvNode *host_node(const char *uri) { return nodes[host_urid(uri) - 1]; }

static LV2_URID map_uri(LV2_URID_Map_Handle handle, const char *uri) {
  (void)handle;
  return host_urid(uri);
}

LV2_URID_Map *host_map(void) {
  static LV2_URID_Map map = {NULL, map_uri};
  return &map;
}

const LilvPlugin *host_plugin(const char *uri) {
  const LilvPlugin *plugin =
      lilv_plugins_get_by_uri(lilv_world_get_all_plugins(host_world()), host_node(uri));
  if (!plugin) fail_msg("the bundle has no plugin %s", uri);
  return plugin;
}
