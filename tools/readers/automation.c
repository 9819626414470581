#include "tools/readers/automation.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "files/grouped_number.h"
#include "files/input_file.h"
#include "files/param_lookup.h"
#include "files/text.h"
#include "tools/readers/automation_header.h"
#include "tools/readers/decode.h"
#include "tools/readers/number.h"

typedef struct {
  AutomationHeader header;
  DecimalMarks marks;
  Automation *automation;
  Error *error;
} Reader;

typedef struct {
  double seconds; // NaN until the time is read
  size_t count;
  struct {
    ParamId id;
    float value;
  } values[PARAM_COUNT];
} Row;

// A first pass, which learns the table's decimal mark and makes room for every point.
static bool survey(Reader *reader) {
  size_t counts[PARAM_COUNT] = {0};
  for (Table table = reader->header.body; table_next_row(&table);) {
    Cell cell;
    do {
      table_read_cell(&table, &cell);
      const Column *column = automation_column(&reader->header, cell.column);
      if (column->kind >= COLUMN_TIME) decimal_marks_learn(&reader->marks, cell.text);
      if (column->kind == COLUMN_CONTROL && *cell.text) counts[column->id]++;
    } while (!cell.ends_row);
  }
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    Lane *lane = &reader->automation->lanes[id];
    lane->points = malloc((counts[id] + 1) * sizeof *lane->points);
    if (!lane->points) return error_no_memory(reader->error);
  }
  return true;
}

static bool read_plain(const Column *column, const char *text, double *value, Error *error) {
  char with_unit[CELL_SIZE + UNIT_SIZE + 1];
  if (*column->unit && !strchr(text, ':') && strchr("0123456789", text[strlen(text) - 1])) {
    (void)snprintf(with_unit, sizeof with_unit, "%.95s %s", text, column->unit);
    text = with_unit;
  }
  if (column->kind == COLUMN_TIME) return number_read_seconds(text, value, error);
  float control;
  if (!param_read(column->id, text, &control, error)) return false;
  *value = control;
  return true;
}

static bool read_value(Reader *reader, const Column *column, const char *text, double *value) {
  const Readings readings =
      grouped_number_readings(text, reader->marks, reader->header.body.separator);
  const bool first = read_plain(column, readings.text[0], value, reader->error);
  double other;
  Error ignored;
  if (readings.count == 1 || !read_plain(column, readings.text[1], &other, &ignored)) return first;
  *value = other;
  return !first || error_set(reader->error, "'%s' is ambiguous; write %s0 or %s", text,
                             readings.text[0], readings.text[1]);
}

// Tables that were pasted one below another each bring their header.
static bool repeats_heading(const Column *column, const char *text) {
  if (column->kind == COLUMN_TIME) return text_same_name(text, "time");
  return text_same_name(text, param_table[column->id].symbol);
}

static bool read_cell(Reader *reader, const Cell *cell, Row *row) {
  const Column *column = automation_column(&reader->header, cell->column);
  // A first column with no name holds the row numbers of a data frame.
  if (!*cell->text || column->kind == COLUMN_COMMENT ||
      (column->kind == COLUMN_UNNAMED && cell->column == 1))
    return true;
  if (column->kind == COLUMN_UNNAMED)
    return error_set(reader->error, "'%.40s' is in a column with no heading%s", cell->text,
                     reader->header.body.separator == ','
                         ? "; with decimal commas, separate the cells by semicolons"
                         : "");
  double value;
  if (!read_value(reader, column, cell->text, &value)) return repeats_heading(column, cell->text);
  if (column->kind == COLUMN_TIME) {
    row->seconds = value;
  } else {
    row->values[row->count].id = column->id;
    row->values[row->count++].value = (float)value;
  }
  return true;
}

static size_t column_of(const Reader *reader, ColumnKind kind, ParamId id) {
  const Column *column = reader->header.columns;
  while (column->kind != kind || column->id != id) column++;
  return (size_t)(column - reader->header.columns) + 1;
}

static bool read_row(Reader *reader, Table *table) {
  const size_t line = table->line;
  Row row; // clearing its values too would slow a long table
  row.seconds = NAN;
  row.count = 0;
  Cell cell;
  do {
    table_read_cell(table, &cell);
    if (!read_cell(reader, &cell, &row)) return error_in_cell(reader->error, &cell);
  } while (!cell.ends_row);
  if (row.count && isnan(row.seconds))
    return error_set(reader->error, "line %zu, column %zu: the row has no time", line,
                     column_of(reader, COLUMN_TIME, PARAM_NONE));
  for (size_t i = 0; i < row.count; i++) {
    Lane *lane = &reader->automation->lanes[row.values[i].id];
    lane->points[lane->count++] =
        (AutomationPoint){row.seconds, row.values[i].value, (uint32_t)line};
    reader->automation->seconds = fmax(reader->automation->seconds, row.seconds);
  }
  return true;
}

static int compare_points(const void *first, const void *second) {
  const AutomationPoint *a = first, *b = second;
  if (a->seconds != b->seconds) return a->seconds < b->seconds ? -1 : 1;
  return (a->line > b->line) - (a->line < b->line);
}

// Only rows that stand in order say which way a jump goes.
static bool sort_lane(Reader *reader, ParamId id) {
  Lane *lane = &reader->automation->lanes[id];
  size_t in_order = 1;
  while (in_order < lane->count &&
         lane->points[in_order - 1].seconds <= lane->points[in_order].seconds)
    in_order++;
  if (in_order >= lane->count) return true;
  qsort(lane->points, lane->count, sizeof *lane->points, compare_points);
  for (const AutomationPoint *point = lane->points + 1; point < lane->points + lane->count; point++)
    if (point->seconds == point[-1].seconds && point->value != point[-1].value)
      return error_set(reader->error,
                       "line %u, column %zu: line %u gives %s another value at %g s; for a jump, "
                       "put the rows in order of time",
                       point->line, column_of(reader, COLUMN_CONTROL, id), point[-1].line,
                       param_table[id].symbol, point->seconds);
  return true;
}

static bool read_body(Reader *reader) {
  if (!survey(reader)) return false;
  for (Table table = reader->header.body; table_next_row(&table);)
    if (!read_row(reader, &table)) return false;
  size_t points = 0;
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    if (!sort_lane(reader, id)) return false;
    points += reader->automation->lanes[id].count;
  }
  return points || error_set(reader->error, "there are no values below the header");
}

bool automation_parse(const char *text, Automation *automation, Error *error) {
  *automation = (Automation){0};
  Reader reader = {.automation = automation, .error = error};
  if (automation_header_find(text, &reader.header, error) && read_body(&reader)) return true;
  automation_free(automation);
  return false;
}

bool automation_read(const char *path, Automation *automation, Error *error) {
  char *text = input_read_text(path, text_decode, error);
  if (!text) return false;
  const bool done = automation_parse(text, automation, error);
  free(text);
  return done || error_in(error, "%s", path);
}

void automation_free(Automation *automation) {
  for (ParamId id = 0; id < PARAM_COUNT; id++) free(automation->lanes[id].points);
  *automation = (Automation){0};
}

float automation_value(const Automation *automation, ParamId id, size_t passed, double seconds) {
  const Lane *lane = &automation->lanes[id];
  if (!passed) return lane->points[0].value;
  const AutomationPoint *from = &lane->points[passed - 1], *to = from + 1;
  if (passed == lane->count || param_is_discrete(id) || seconds <= from->seconds)
    return from->value;
  const double share = fmin((seconds - from->seconds) / (to->seconds - from->seconds), 1);
  return (float)(from->value + ((double)to->value - from->value) * share);
}
