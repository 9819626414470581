// usage: where SYMBOL|LABEL|bob1|bob2
// Prints "x y": where to click on the first page at scale 1, for tests that drive a real window.
#include <stdio.h>

#include "tests/ui/rig.h"

int main(int count, char **arguments) {
  if (count != 2) return 2;
  const char *name = arguments[1];
  Rig *rig = rig_create(true);
  const ParamId id = param_find(name);
  const Widget *widget = id == PARAM_NONE ? rig_find(rig, NULL, name) : rig_control(rig, id);
  const bool found = widget || strncmp(name, "bob", 3) == 0;
  if (found) {
    const Point at = widget ? rect_centre(widget->rect) : rig_bob(rig, name[3] - '0');
    printf("%.0f %.0f\n", at.x, at.y);
  }
  rig_destroy(rig);
  return !found;
}
