// The former names of files/error.h, until the standalone's front has moved to it.
#include "files/error.h"
// NOLINTBEGIN(readability-identifier-naming)
#define Problem Error
#define problem_set error_set
#define problem_no_memory error_no_memory
// NOLINTEND(readability-identifier-naming)
