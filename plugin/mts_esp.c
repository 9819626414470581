#include "plugin/mts_esp.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "core/dsp/maths.h"

#define LIBRARY_PATH "/usr/local/lib/libMTS.so"
#define ANY_CHANNEL ((char)-1)

static bool find(void *library, const char *name, void *function) {
  void *symbol = dlsym(library, name);
  memcpy(function, &symbol, sizeof symbol);
  return symbol != NULL;
}

void mts_esp_open(MtsEsp *client) {
  const char *path = getenv("SWIPPLE_MTS_ESP");
  void *library = dlopen(path ? path : LIBRARY_PATH, RTLD_NOW);
  if (!library) return;
  void (*enrol)(void) = NULL;
  if (find(library, "MTS_RegisterClient", &enrol) &&
      find(library, "MTS_DeregisterClient", &client->deregister) &&
      find(library, "MTS_HasMaster", &client->has_master) &&
      find(library, "MTS_ShouldFilterNote", &client->filters) &&
      find(library, "MTS_GetTuningTable", &client->table)) {
    client->library = library;
    enrol();
  } else {
    dlclose(library);
  }
}

void mts_esp_close(MtsEsp *client) {
  if (!client->library) return;
  client->deregister();
  dlclose(client->library);
  client->library = NULL;
}

void mts_esp_follow(MtsEsp *client, Engine *engine) {
  const double *table = client->library && client->has_master() ? client->table() : NULL;
  if (!table) {
    if (client->following) engine_set_master_tuning(engine, NULL);
    client->following = false;
    return;
  }
  bool changed = !client->following;
  for (int key = 0; key < TUNING_KEYS; key++) {
    const double hertz = table[key];
    const bool is_pitch = hertz > 1e-6 && hertz < 1e9;
    const bool unmapped = !is_pitch || client->filters((char)key, ANY_CHANNEL);
    changed |= unmapped != client->tuning.unmapped[key];
    client->tuning.unmapped[key] = unmapped;
    if (!is_pitch || hertz == client->hertz[key]) continue;
    client->hertz[key] = hertz;
    client->tuning.pitch[key] = 69 + 12 * log2_of((float)(hertz / 440));
    changed = true;
  }
  client->following = true;
  if (changed) engine_set_master_tuning(engine, &client->tuning);
}
