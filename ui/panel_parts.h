// What a panel is made of. Only panel.c and the tests see all of it.
#ifndef UI_PANEL_PARTS_H
#define UI_PANEL_PARTS_H

#include "ui/pages/files.h"
#include "ui/pages/presets.h"
#include "ui/toolkit/painter.h"
#include "ui/widgets/pendulum_view.h"

struct Panel {
  Editor editor;
  Telemetry telemetry;
  Audition audition;
  PatchName name;

  WidgetTree tree;
  Painter painter;
  Navigation navigation;
  PendulumView pendulum;
  Browser browser;
  Files files;

  bool placed[PARAM_COUNT], has_more; // whether a page other than More has the control
  double now;
  unsigned seen_revision; // the editor's, at the last tick
  bool changed;           // since the last paint, so that some widget may look different
};

#endif
