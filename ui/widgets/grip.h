// Dragging a bob sets the launch pose, and throwing it sets the spin.
#ifndef UI_WIDGETS_GRIP_H
#define UI_WIDGETS_GRIP_H

#include "ui/model/audition.h"
#include "ui/toolkit/widget.h"

enum { THROW_SAMPLES = 128 };

typedef struct {
  Audition *audition; // makes the new launch heard
  int bob;            // in the hand: 1 or 2, or 0
  Point offset;       // of the bob from the pointer
  size_t samples;
  struct {
    double time;
    Pose pose;
  } history[THROW_SAMPLES];
} Grip;

// The bob, 1 or 2, that a press at `at` would take, and the pose that it has there. Otherwise 0.
int bob_under(const Widget *widget, Point at, Pose *pose);

void grip_bob(Grip *grip, const Widget *widget, const Pointer *pointer);
void move_bob(Grip *grip, const Widget *widget, const Pointer *pointer);
void throw_bob(Grip *grip, const Widget *widget, const Pointer *pointer);
// Gives the default pose, if the pointer is on a bob.
WidgetInput reset_pose;
// Makes the position and speed that the stage shows the launch pose.
WidgetInput capture_pose;

#endif
