// "1,250" and "1.250" mean one thing in London and another in Berlin. This settles which from the
// rest of the table. Safe on any thread.
#ifndef TOOLS_FILES_TABLE_NUMBER_H
#define TOOLS_FILES_TABLE_NUMBER_H

#include "tools/files/table.h"

// The marks that some cell can only have used for decimals.
typedef struct {
  bool point, comma;
} DecimalMarks;

void decimal_marks_learn(DecimalMarks *marks, const char *cell);

// A cell respelt with a decimal point and no thousands marks. Other text is unchanged.
typedef struct {
  char text[2][CELL_SIZE];
  int count; // 2 if the table leaves it open: first with decimals, then with thousands
} Readings;

Readings table_number_readings(const char *cell, DecimalMarks marks, char separator);

#endif
