#include "tools/readers/automation_header.h"

#include <string.h>

#include "files/param_lookup.h"
#include "files/text.h"

enum { MAX_TITLE_LINES = 100 };

const Column *automation_column(const AutomationHeader *header, size_t column) {
  static const Column BEYOND = {COLUMN_UNNAMED, PARAM_NONE, ""};
  return column <= MAX_COLUMNS ? &header->columns[column - 1] : &BEYOND;
}

bool error_in_cell(Error *error, const Cell *cell) {
  return error_in(error, "line %zu, column %zu", cell->line, cell->column);
}

static bool is_one_of(const char *name, const char *const *names) {
  while (*names && !text_same_name(name, *names)) names++;
  return *names != NULL;
}

static char *split_unit(char *heading, char unit[UNIT_SIZE]) {
  char *opening = strpbrk(heading, "([");
  if (opening && opening > heading) {
    *opening++ = '\0';
    opening[strcspn(opening, ")]")] = '\0';
    // "chaos (0-1)" and "chaos (-)" give no unit.
    if (!strpbrk(opening, "-0123456789")) text_copy(unit, UNIT_SIZE, text_trim(opening));
  }
  return text_trim(heading);
}

// Finding the nearest symbol is slow, so that is done only if there is an `error` to fill.
static bool read_heading(char *heading, Column *column, Error *error) {
  static const char *const TIMES[] = {"time", "t", "seconds", "time_s", NULL};
  static const char *const COMMENTS[] = {"comment", "comments", "notes", "remarks", NULL};
  *column = (Column){.id = PARAM_NONE};
  const char *name = split_unit(heading, column->unit);
  if (!*name) return true;
  if (*name == '#' || is_one_of(name, COMMENTS))
    column->kind = COLUMN_COMMENT;
  else
    column->kind = is_one_of(name, TIMES) ? COLUMN_TIME : COLUMN_CONTROL;
  if (column->kind != COLUMN_CONTROL) return true;
  column->id = param_lookup(name);
  return column->id != PARAM_NONE || (error && param_require(name, &column->id, error));
}

static bool is_new(const AutomationHeader *header, size_t index, Error *error) {
  const Column *column = &header->columns[index];
  for (size_t i = 0; i < index && column->kind >= COLUMN_TIME; i++)
    if (header->columns[i].kind == column->kind && header->columns[i].id == column->id)
      return error &&
             error_set(error, "%s is already in column %zu",
                       column->kind == COLUMN_TIME ? "time" : param_table[column->id].symbol,
                       i + 1);
  return true;
}

// How much a row looks like a header: 0 not at all, and more for each heading that makes sense.
// `sound` says whether it is one; if not, `error` (which may be NULL) gives its first fault.
static int try_row(Table row, AutomationHeader *header, bool *sound, Error *error) {
  memset(header->columns, 0, sizeof header->columns);
  int times = 0, controls = 0, faults = 0;
  Cell cell;
  do {
    table_read_cell(&row, &cell);
    if (cell.column > MAX_COLUMNS) break;
    Column *column = &header->columns[cell.column - 1];
    Error *fault = faults ? NULL : error;
    if (read_heading(cell.text, column, fault) && is_new(header, cell.column - 1, fault)) {
      times += column->kind == COLUMN_TIME;
      controls += column->kind == COLUMN_CONTROL;
    } else if (!faults++ && error) {
      error_in_cell(error, &cell);
    }
  } while (!cell.ends_row && faults < 8);
  header->body = row;
  if (!cell.ends_row && !faults) table_skip_line(&header->body);
  *sound = times && controls && !faults;
  if (error && !times)
    error_set(error, "line %zu: the header has no column called 'time'", cell.line);
  else if (error && !faults)
    error_set(error, "line %zu: the header names no control beside 'time'", cell.line);
  return 2 * times + controls;
}

static void read_units_row(AutomationHeader *header) {
  static const char *const TIME_UNITS[] = {"s", "sec", "seconds", "ms", "min", "-", NULL};
  AutomationHeader with_units = *header;
  if (!table_next_row(&with_units.body)) return;
  bool found = false;
  Cell cell;
  do {
    table_read_cell(&with_units.body, &cell);
    if (cell.column > MAX_COLUMNS || strpbrk(cell.text, "0123456789")) return;
    Column *column = &with_units.columns[cell.column - 1];
    char *unit = cell.text + strspn(cell.text, "([");
    unit[strcspn(unit, ")]")] = '\0';
    if (column->kind == COLUMN_TIME) found = *unit && is_one_of(unit, TIME_UNITS);
    if (*unit) text_copy(column->unit, UNIT_SIZE, strcmp(unit, "-") == 0 ? "" : unit);
  } while (!cell.ends_row);
  if (found) *header = with_units;
}

bool automation_header_find(const char *text, AutomationHeader *header, Error *error) {
  Table row = {.at = text, .line = 1, .column = 1}, likeliest = row;
  int best = 0;
  bool sound;
  for (int line = 0; line < MAX_TITLE_LINES && table_next_row(&row); line++) {
    for (const char *separator = ",;\t| "; *separator; separator++) {
      row.separator = *separator;
      const int likeness = try_row(row, header, &sound, NULL);
      if (sound) {
        read_units_row(header);
        return true;
      }
      // A title's words could outscore the real header's cells.
      if (likeness <= best || (*separator == ' ' && best)) continue;
      best = *separator == ' ' ? 1 : likeness;
      likeliest = row;
    }
    table_skip_line(&row);
  }
  if (!best)
    return error_set(error, "no row names the columns; begin with one such as 'time,damping'");
  try_row(likeliest, header, &sound, error);
  return false;
}
