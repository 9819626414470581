// Automation: a table with a `time` column and a column for each control, as docs/rendering.md
// describes it. Once read it is constant, and any thread may use it.
#ifndef TOOLS_FILES_AUTOMATION_H
#define TOOLS_FILES_AUTOMATION_H

#include <stddef.h>
#include <stdint.h>

#include "core/params/params.h"
#include "tools/files/problem.h"

typedef struct {
  double seconds;
  float value;
  uint32_t line;
} AutomationPoint;

// In order of time. Two points at one time are a jump.
typedef struct {
  AutomationPoint *points;
  size_t count;
} Lane;

typedef struct {
  Lane lanes[PARAM_COUNT];
  double seconds; // of the last point
} Automation;

// Takes the output of text_decode. A problem gives the line and column.
bool automation_parse(const char *text, Automation *automation, Problem *problem);
bool automation_read(const char *path, Automation *automation, Problem *problem);
void automation_free(Automation *automation);

// The value at a time by which `passed` of the lane's points have been reached. The first and
// last values hold outside the lane, and discrete controls step.
float automation_value(const Automation *automation, ParamId id, size_t passed, double seconds);

#endif
