// "1,250" and "1.250" mean one thing in London and another in Berlin. This settles which from the
// rest of the file. Safe on any thread.
#ifndef FILES_GROUPED_NUMBER_H
#define FILES_GROUPED_NUMBER_H

#include <stdbool.h>

enum { NUMBER_TEXT_SIZE = 96 };

// The marks that some cell can only have used for decimals.
typedef struct {
  bool point, comma;
} DecimalMarks;

void decimal_marks_learn(DecimalMarks *marks, const char *cell);

// A cell respelt with a decimal point and no thousands marks. Other text is unchanged.
typedef struct {
  char text[2][NUMBER_TEXT_SIZE];
  int count; // 2 if the file leaves it open: first with decimals, then with thousands
} Readings;

// `separator` is what stands between the file's cells.
Readings grouped_number_readings(const char *cell, DecimalMarks marks, char separator);

#endif
