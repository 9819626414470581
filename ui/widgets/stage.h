// What the stage's drawing and its dragging share.
#ifndef UI_WIDGETS_STAGE_H
#define UI_WIDGETS_STAGE_H

#include "ui/state.h"

Pose release_pose(const Panel *panel);
// From the pendulum's units (ui/replay.h) to the panel's.
Point on_stage(const Widget *stage, Point point);
double bob_radius(const Panel *panel, int bob);
double rod_width(const Panel *panel, int arm); // of arm 0 or 1

// The bob, 1 or 2, that a press at `at` would take, and the pose that it has there. Otherwise 0.
int bob_under(const Panel *panel, const Widget *stage, Point at, Pose *pose);

WidgetInput grip_bob, move_bob, throw_bob, reset_pose;

#endif
