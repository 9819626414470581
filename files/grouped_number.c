#include "files/grouped_number.h"

#include <string.h>

#include "files/text.h"

#define DIGITS "0123456789"

typedef struct {
  const char *start, *end; // of the digits and their marks
  const char *last_mark;   // NULL if there is none
  int marks;
  bool grouped;        // the marks before the last can all be thousands marks
  bool last_may_group; // and so can the last
} Shape;

static bool is_decimal_mark(char mark) { return mark == '.' || mark == ','; }

static Shape shape_of(const char *cell) {
  const char *start = cell + (strncmp(cell, "\u2212", 3) == 0 ? 3 : strspn(cell, "+-"));
  const size_t leading = strspn(start, DIGITS);
  Shape shape = {start, start + leading,
                 .last_may_group = leading && leading <= 3 && *start != '0'};
  while (*shape.end && strchr(".,' ", *shape.end)) {
    const size_t digits = strspn(shape.end + 1, DIGITS);
    if (!digits) break;
    shape.grouped = shape.last_may_group;
    shape.last_may_group = shape.grouped && digits == 3 && *shape.end == start[leading];
    shape.last_mark = shape.end;
    shape.end += digits + 1;
    shape.marks++;
  }
  if (*shape.end == 'e' || *shape.end == 'E') shape.last_may_group = false;
  return shape;
}

void decimal_marks_learn(DecimalMarks *marks, const char *cell) {
  const Shape shape = shape_of(cell);
  if (!shape.last_mark || shape.last_may_group) return;
  marks->point |= *shape.last_mark == '.';
  marks->comma |= *shape.last_mark == ',';
}

static void add_reading(Readings *readings, const char *cell, const Shape *shape, bool decimals) {
  char *out = readings->text[readings->count++];
  for (; *cell; cell++) {
    if (decimals && cell == shape->last_mark)
      *out++ = '.';
    else if (cell < shape->start || cell >= shape->end || strchr(DIGITS, *cell))
      *out++ = *cell;
  }
  *out = '\0';
}

// Whether the mark of a number like 1,250 may be the decimal one, and whether the thousands one.
static void weigh(char mark, DecimalMarks marks, char separator, bool *decimals, bool *thousands) {
  const bool own = mark == '.' ? marks.point : marks.comma;
  const bool other = mark == '.' ? marks.comma : marks.point;
  // Spreadsheets take to semicolons where the comma is the decimal mark.
  const bool usual = mark == '.' ? separator == ',' || separator == ' ' : separator == ';';
  *decimals = own || !other;
  *thousands = other || (!own && !usual);
}

Readings grouped_number_readings(const char *cell, DecimalMarks marks, char separator) {
  Readings readings = {0};
  const Shape shape = shape_of(cell);
  if (shape.last_mark && strlen(cell) < NUMBER_TEXT_SIZE) {
    const char mark = *shape.last_mark;
    bool thousands = shape.last_may_group;
    bool decimals = is_decimal_mark(mark) &&
                    (shape.marks == 1 || (shape.grouped && strchr(cell, mark) == shape.last_mark));
    if (decimals && thousands) weigh(mark, marks, separator, &decimals, &thousands);
    if (decimals) add_reading(&readings, cell, &shape, true);
    if (thousands) add_reading(&readings, cell, &shape, false);
  }
  if (!readings.count) text_copy(readings.text[readings.count++], NUMBER_TEXT_SIZE, cell);
  return readings;
}
