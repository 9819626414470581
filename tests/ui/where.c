// usage: where [TAB/]NAME
// Prints "x y": where to click at scale 1, for tests that drive a real window. NAME is a control's
// symbol, a widget's label, bob1 or bob2. Without TAB it is looked for on the first page.
#include <stdio.h>

#include "tests/ui/rig.h"

int main(int count, char **arguments) {
  if (count != 2) return 2;
  char *name = arguments[1], *slash = strchr(name, '/');
  Rig *rig = rig_create(VARIANT_STEREO);
  if (slash) {
    *slash = '\0';
    const Widget *tab = rig_find(rig, &TAB, name);
    if (tab) rig_show(rig, (Page)tab->index);
    name = slash + 1;
  }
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
