// usage: picture FILE.png PAGE SCALE SECONDS [PRESET] [SYMBOL=VALUE]...
// Draws the window after the real engine has held a note for that long. Pages count from 0.
#include <stdio.h>
#include <stdlib.h>

#include "core/presets.h"
#include "tests/ui/rig.h"
#include "tools/files/param_lookup.h"

static bool take_preset(const char *name, Patch *patch) {
  for (size_t i = 0; i < factory_preset_count; i++)
    if (strcmp(factory_presets[i].name, name) == 0) {
      *patch = factory_presets[i].patch;
      return true;
    }
  return false;
}

int main(int count, char **arguments) {
  const long page = count < 5 ? -1 : strtol(arguments[2], NULL, 10);
  if (page < 0 || page >= PAGE_COUNT) {
    fputs("usage: picture FILE.png PAGE SCALE SECONDS [PRESET] [SYMBOL=VALUE]...\n", stderr);
    return 2;
  }
  Patch patch = patch_default();
  for (int i = 5; i < count; i++) {
    Problem problem;
    if (take_preset(arguments[i], &patch) || patch_assign(&patch, arguments[i], &problem)) continue;
    fprintf(stderr, "picture: %s\n", problem.text);
    return 2;
  }
  Rig *rig = rig_create(page >= PAGE_OPEN);
  rig->scale = strtod(arguments[3], NULL);
  for (ParamId id = 0; id < PARAM_COUNT; id++) rig_set(rig, id, patch.value[id]);
  rig_show(rig, (Page)page);
  const double seconds = strtod(arguments[4], NULL);
  if (seconds > 0) rig_click(rig, rect_centre(rig_find(rig, &AUDITION, NULL)->rect));
  rig_pointer(rig, POINTER_MOVE, rect_centre(rig_control(rig, PARAM_CHAOS)->rect));
  rig_run(rig, seconds);
  const cairo_status_t status = cairo_surface_write_to_png(panel_image(rig->panel), arguments[1]);
  if (status) fprintf(stderr, "picture: %s: %s\n", arguments[1], cairo_status_to_string(status));
  rig_destroy(rig);
  return status != CAIRO_STATUS_SUCCESS;
}
