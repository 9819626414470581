// Points and rectangles, with y down. Units are the panel's own (pixels at scale 1) unless stated.
#ifndef UI_GFX_GEOMETRY_H
#define UI_GFX_GEOMETRY_H

#include <math.h>
#include <stdbool.h>

#include "core/dsp/maths.h"

typedef struct {
  double x, y;
} Point;

typedef struct {
  double x, y, w, h;
} Rect;

static inline double clamp(double x, double low, double high) { return fmin(fmax(x, low), high); }
static inline double mix(double from, double to, double share) {
  return from + (to - from) * share;
}

static inline double to_radians(double degrees) { return degrees * PI / 180; }
static inline double to_degrees(double radians) { return radians * 180 / PI; }
// The shorter way round, from -pi to pi.
static inline double turn_between(double from, double to) { return remainder(to - from, TAU); }

static inline double distance(Point a, Point b) {
  return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// Angles are the pendulum's: anticlockwise from straight down.
static inline Point point_at(Point from, double angle, double length) {
  return (Point){from.x + length * sin(angle), from.y + length * cos(angle)};
}
static inline double angle_to(Point from, Point to) { return atan2(to.x - from.x, to.y - from.y); }

// A smooth curve through four points, from the second at `t` 0 to the third at 1.
static inline Point catmull_rom(const Point p[4], double t) {
  const double a = t * (t * (2 - t) - 1) / 2, b = (t * t * (3 * t - 5) + 2) / 2;
  const double c = t * (t * (4 - 3 * t) + 1) / 2, d = t * t * (t - 1) / 2;
  return (Point){a * p[0].x + b * p[1].x + c * p[2].x + d * p[3].x,
                 a * p[0].y + b * p[1].y + c * p[2].y + d * p[3].y};
}

static inline Point rect_centre(Rect r) { return (Point){r.x + r.w / 2, r.y + r.h / 2}; }
static inline Rect rect_inset(Rect r, double x, double y) {
  return (Rect){r.x + x, r.y + y, r.w - 2 * x, r.h - 2 * y};
}
// A strip of `r` across its whole width, `top` below its upper edge.
static inline Rect rect_band(Rect r, double top, double height) {
  return (Rect){r.x, r.y + top, r.w, height};
}
static inline bool rect_holds(Rect r, Point p) {
  return p.x >= r.x && p.x < r.x + r.w && p.y >= r.y && p.y < r.y + r.h;
}
static inline bool rects_overlap(Rect a, Rect b) {
  return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}
static inline bool rect_covers(Rect a, Rect b) {
  return a.x <= b.x && a.y <= b.y && a.x + a.w >= b.x + b.w && a.y + a.h >= b.y + b.h;
}

#endif
