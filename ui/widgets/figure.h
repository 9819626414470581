// The pendulum's proportions, for every widget that draws it.
#ifndef UI_WIDGETS_FIGURE_H
#define UI_WIDGETS_FIGURE_H

#include "ui/toolkit/widget.h"

#define SHAKE_REACH 13.0     // how far the pivot is ever shown from the middle
#define PENDULUM_REACH 186.0 // both arms together on the stage, in the panel's units

// In an effect, where the pendulum hangs until it is shaken, the pose of rest.
Pose launch_pose(const Editor *editor);
double bob_radius(const Editor *editor, int bob); // of bob 1 or 2
double rod_width(const Editor *editor, int arm);  // of arm 0 or 1
// From the pendulum's units (ui/model/replay.h) to the panel's, with the pivot in the middle,
// or where an effect's input has shaken it.
Point on_stage(const Widget *stage, Point point);
// The direction in which the pivot is shaken, as point_at takes it.
double shake_direction(const Widget *stage);

#endif
