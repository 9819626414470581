// Dragging a bob sets the release pose, and throwing it sets the spin.
#include "ui/widgets/stage.h"

static const double THROW_SECONDS = 0.08; // the hand's speed is that of its last moments
static const double SLOWEST_THROW = 0.08; // turns a second; anything slower is putting it down
static const double GRAB_MARGIN = 8;

Pose release_pose(const Panel *panel) {
  return (Pose){
      {to_radians(value_of(panel, PARAM_ANGLE1)), to_radians(value_of(panel, PARAM_ANGLE2))},
      1 / (1.0 + value_of(panel, PARAM_LENGTH_RATIO))};
}

Point on_stage(const Widget *stage, Point point) {
  const Point pivot = rect_centre(stage->rect);
  return (Point){pivot.x + STAGE_REACH * point.x, pivot.y + STAGE_REACH * point.y};
}

// Spheres of one density.
double bob_radius(const Panel *panel, int bob) {
  const double ratio = value_of(panel, PARAM_MASS_RATIO);
  return 13.5 * cbrt((bob == 1 ? 1 : ratio) / (1 + ratio));
}

double rod_width(const Panel *panel, int arm) {
  return 2.2 + 5 * sqrt((double)value_of(panel, PARAM_ROD_MASS1 + arm));
}

int bob_under(const Panel *panel, const Widget *stage, Point at, Pose *pose) {
  const Replay *replay = &panel->view.replay;
  for (size_t i = 0; i <= replay->track_count; i++) {
    *pose = i == 0 ? release_pose(panel) : replay->tracks[i - 1].pose;
    for (int bob = 2; bob >= 1; bob--)
      if (distance(at, on_stage(stage, pose_bob(*pose, bob))) <=
          bob_radius(panel, bob) + GRAB_MARGIN)
        return bob;
  }
  return 0;
}

static void remember(Grip *grip, double time, Pose pose) {
  if (grip->samples == THROW_SAMPLES)
    memmove(grip->history, grip->history + 1, --grip->samples * sizeof *grip->history);
  grip->history[grip->samples].time = time;
  grip->history[grip->samples++].pose = pose;
}

// Bob 1 moves arm 1 alone; bob 2 pulls both arms along.
static void touch_arms(Panel *panel, bool held) {
  for (int arm = 0; arm < panel->grip.bob; arm++) {
    touch_control(panel, PARAM_ANGLE1 + arm, held);
    touch_control(panel, PARAM_SPIN1 + arm, held);
  }
}

void grip_bob(Panel *panel, const Widget *widget, const Pointer *pointer) {
  Grip *grip = &panel->grip;
  Pose pose;
  grip->bob = bob_under(panel, widget, pointer->at, &pose);
  if (!grip->bob) return;
  const Point bob = on_stage(widget, pose_bob(pose, grip->bob));
  grip->offset = (Point){bob.x - pointer->at.x, bob.y - pointer->at.y};
  grip->samples = 0;
  remember(grip, pointer->time, pose);
  touch_arms(panel, true);
}

// Of the two poses that put bob 2 nearest to `target`, the one that moves arm 1 less.
static Pose reach_for(Pose pose, Point target) {
  const Point pivot = {0, 0};
  const double first = pose.length1, second = 1 - first;
  const double span = fmax(distance(pivot, target), 1e-6), direction = angle_to(pivot, target);
  const double cosine = (first * first + span * span - second * second) / (2 * first * span);
  const double bend = acos(clamp(cosine, -1, 1));
  pose.angle[0] = direction + copysign(bend, turn_between(direction, pose.angle[0]));
  pose.angle[1] = angle_to(pose_bob(pose, 1), target);
  return pose;
}

void move_bob(Panel *panel, const Widget *widget, const Pointer *pointer) {
  Grip *grip = &panel->grip;
  if (!grip->bob || !panel->input.moved) return;
  const Point pivot = rect_centre(widget->rect);
  const Point target = {(pointer->at.x + grip->offset.x - pivot.x) / STAGE_REACH,
                        (pointer->at.y + grip->offset.y - pivot.y) / STAGE_REACH};
  Pose pose = grip->history[grip->samples - 1].pose;
  pose.length1 = release_pose(panel).length1;
  if (grip->bob == 1)
    pose.angle[0] = angle_to((Point){0, 0}, target);
  else
    pose = reach_for(pose, target);
  remember(grip, pointer->time, pose);
  for (int arm = 0; arm < (grip->bob == 1 ? 1 : 2); arm++)
    write_control(panel, PARAM_ANGLE1 + arm, (float)to_degrees(remainder(pose.angle[arm], TAU)));
}

// Turns a second by hand become turns a cycle.
static double thrown_spin(const Grip *grip, int arm, double now) {
  double turned = 0;
  size_t i = grip->samples - 1;
  for (; i > 0 && grip->history[i].time > now - THROW_SECONDS; i--)
    turned += turn_between(grip->history[i - 1].pose.angle[arm], grip->history[i].pose.angle[arm]);
  const double spin = turned / TAU / fmax(now - grip->history[i].time, THROW_SECONDS / 4);
  return fabs(spin) < SLOWEST_THROW ? 0 : spin;
}

void throw_bob(Panel *panel, const Widget *widget, const Pointer *pointer) {
  (void)widget;
  Grip *grip = &panel->grip;
  const bool dragged = grip->bob && panel->input.moved;
  for (int arm = 0; dragged && arm < grip->bob; arm++)
    write_control(panel, PARAM_SPIN1 + arm, (float)thrown_spin(grip, arm, pointer->time));
  touch_arms(panel, false);
  grip->bob = 0;
  if (dragged) audition_release_pose(panel);
}

void reset_pose(Panel *panel, const Widget *widget, const Pointer *pointer) {
  Pose pose;
  if (!bob_under(panel, widget, pointer->at, &pose)) return;
  for (int arm = 0; arm < 2; arm++) {
    write_control(panel, PARAM_ANGLE1 + arm, param_table[PARAM_ANGLE1 + arm].initial);
    write_control(panel, PARAM_SPIN1 + arm, param_table[PARAM_SPIN1 + arm].initial);
  }
}
