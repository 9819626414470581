// usage: picture FILE.png PAGE SCALE SECONDS PATCH_FILE
// Draws the window after the real engine has held a note for at least that long. Pages count from
// 0.
#include <stdio.h>
#include <stdlib.h>

#include "tests/ui/rig.h"
#include "tools/files/patch_file.h"

// Whether the arms are stretched out and clear of each other, whatever this take's chaos does.
static bool reads_well(const Replay *replay) {
  const Point pivot = {0, 0}, bob = pose_bob(replay->tracks[0].pose, 2);
  if (replay->track_count < 2) return true;
  const Point twin = pose_bob(replay->tracks[1].pose, 2);
  return distance(pivot, bob) > 0.8 && distance(pivot, twin) > 0.8 && distance(bob, twin) > 1.2;
}

int main(int count, char **arguments) {
  const long page = count == 6 ? strtol(arguments[2], NULL, 10) : -1;
  PatchFile file;
  Problem problem = {"usage: picture FILE.png PAGE SCALE SECONDS PATCH_FILE"};
  if (page < 0 || page >= PAGE_COUNT || !patch_file_read(arguments[5], &file, &problem)) {
    fprintf(stderr, "%s\n", problem.text);
    return 2;
  }
  Rig *rig = rig_create(page >= PAGE_OPEN);
  rig->scale = strtod(arguments[3], NULL);
  for (ParamId id = 0; id < PARAM_COUNT; id++) rig_set(rig, id, file.patch.value[id]);
  rig_run(rig, 0);
  if (rig->panel->name.preset < 0) panel_name_patch(rig->panel, file.name);
  rig_show(rig, (Page)page);
  rig_click(rig, rect_centre(rig_find(rig, &AUDITION, NULL)->rect));
  rig_pointer(rig, POINTER_MOVE, rect_centre(rig_control(rig, PARAM_CHAOS)->rect));
  rig_run(rig, strtod(arguments[4], NULL));
  for (int i = 0; i < 20 * SNAPSHOT_RATE && !reads_well(&rig->panel->telemetry.replay); i++)
    rig_run(rig, 0);
  const cairo_status_t status = cairo_surface_write_to_png(panel_image(rig->panel), arguments[1]);
  if (status) fprintf(stderr, "%s: %s\n", arguments[1], cairo_status_to_string(status));
  rig_destroy(rig);
  return status != CAIRO_STATUS_SUCCESS;
}
