#include "ui/widgets/figure.h"

Pose launch_pose(const Editor *editor) {
  return (Pose){
      {to_radians(value_of(editor, PARAM_ANGLE1)), to_radians(value_of(editor, PARAM_ANGLE2))},
      1 / (1.0 + value_of(editor, PARAM_LENGTH_RATIO))};
}

Point on_stage(const Widget *stage, Point point) {
  const Point pivot = rect_centre(stage->rect);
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
