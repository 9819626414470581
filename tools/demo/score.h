// The demo piece: parts that each play a factory preset. Times are in beats.
#ifndef TOOLS_DEMO_SCORE_H
#define TOOLS_DEMO_SCORE_H

#include "core/params/params.h"

enum { SCORE_TEMPO = 104, SCORE_BEATS = 96, MOST_POINTS = 8, MOST_CURVES = 8 };

typedef struct {
  float beat, value;
} Point;

// Straight lines between points. It ends where the beats stop rising, so one point sets a value.
typedef struct {
  const char *symbol; // of a control, or "pressure"
  Point points[MOST_POINTS];
} Curve;

typedef struct {
  const char *preset;
  float decibels, pan;
  int first_beat, last_beat;
  int steps_a_beat;
  // A word for each step, repeated until the last beat: MIDI notes joined by '+', with '!' for an
  // accent; '-' holds them, and '.' rests.
  const char *pattern;
  Curve curves[MOST_CURVES];
} ScorePart;

extern const ScorePart score[], drums[];
extern const int score_parts, drum_parts;

// A preset of Swipple FX, through which the drums pass together.
extern const ScorePart drum_effect;

#endif
