// A command's options: one table both parses them and prints their help.
#ifndef TOOLS_CLI_OPTIONS_H
#define TOOLS_CLI_OPTIONS_H

#include <stdio.h>

#include "tools/files/problem.h"

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_WRONG_CALL } Status;

typedef struct {
  const char *name;  // without its dashes; "output" is also -o
  const char *value; // what the help calls it, or NULL for a switch
  const char *help;  // a '\n' starts another line
} Option;

enum { MAX_OPTIONS = 32 };

// A command line that has been checked against a command's options.
typedef struct {
  const struct Command *command;
  char **words;                   // ends with NULL
  const char *value[MAX_OPTIONS]; // by index: the last one given, "" for a switch, or NULL
  const char *operand;            // NULL if absent
  bool wants_help;
} Call;

typedef struct Command {
  const char *name, *summary, *usage, *examples;
  const Option *options;
  int option_count;
  bool takes_operand;
  Status (*run)(const Call *call, Problem *problem);
} Command;

bool call_parse(const Command *command, char **words, Call *call, Problem *problem);

// Each value of an option that repeats, and then NULL. `*place` starts at 0.
const char *call_next(const Call *call, int option, size_t *place);

// These leave the result alone if the option is absent, and name the option in a problem.
bool call_choice(const Call *call, int option, const char *const *names, int *index,
                 Problem *problem);
bool call_whole(const Call *call, int option, double low, double high, double *value,
                Problem *problem);

// Puts the option's name before a problem, and returns false.
bool problem_in_option(Problem *problem, const Call *call, int option);

void command_print_help(const Command *command, FILE *stream);

#endif
