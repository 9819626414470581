#include "ui/widgets/figure.h"

#include "ui/widgets/live_value.h"

Pose launch_pose(const Editor *editor) {
  const double length1 = 1 / (1.0 + value_of(editor, PARAM_LENGTH_RATIO));
  if (is_effect(editor)) return (Pose){{0, 0}, length1};
  return (Pose){
      {to_radians(value_of(editor, PARAM_ANGLE1)), to_radians(value_of(editor, PARAM_ANGLE2))},
      length1};
}

double shake_direction(const Widget *stage) {
  return PI / 2 + to_radians(live_value(stage, PARAM_SHAKE_ANGLE));
}

Point on_stage(const Widget *stage, Point point) {
  const double shift =
      SHAKE_REACH * stage->telemetry->shake * sin(TAU * stage->telemetry->shake_phase);
  const Point pivot = shift == 0
                          ? rect_centre(stage->rect)
                          : point_at(rect_centre(stage->rect), shake_direction(stage), shift);
  return (Point){pivot.x + PENDULUM_REACH * point.x, pivot.y + PENDULUM_REACH * point.y};
}

// The bobs are drawn as spheres of one density.
double bob_radius(const Editor *editor, int bob) {
  const double ratio = value_of(editor, PARAM_MASS_RATIO);
  return 13.5 * cbrt((bob == 1 ? 1 : ratio) / (1 + ratio));
}

double rod_width(const Editor *editor, int arm) {
  return 2.2 + 5 * sqrt((double)value_of(editor, arm ? PARAM_ROD_MASS2 : PARAM_ROD_MASS1));
}
