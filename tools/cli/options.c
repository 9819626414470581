#include "tools/cli/options.h"

#include <math.h>
#include <string.h>

#include "tools/files/number.h"
#include "tools/files/text.h"

enum { OPERAND = -1, HELP = -2, UNKNOWN = -3, HELP_INDENT = 28 };

typedef struct {
  int option; // an index, or one of the above
  const char *value;
} Argument;

static int find_option(const Command *command, const char *name, size_t length) {
  for (int i = 0; i < command->option_count; i++)
    if (strlen(command->options[i].name) == length &&
        strncmp(command->options[i].name, name, length) == 0)
      return i;
  return UNKNOWN;
}

static Argument take_argument(const Call *call, size_t *place) {
  const char *word = call->words[(*place)++];
  if (word[0] != '-' || !word[1]) return (Argument){OPERAND, word};
  if (strcmp(word, "-h") == 0 || strcmp(word, "--help") == 0) return (Argument){HELP, word};
  Argument argument = {UNKNOWN, NULL};
  if (word[1] == '-') {
    const size_t length = strcspn(word + 2, "=");
    argument.option = find_option(call->command, word + 2, length);
    if (word[2 + length]) argument.value = word + 3 + length;
  } else if (word[1] == 'o') {
    argument.option = find_option(call->command, "output", strlen("output"));
    if (word[2]) argument.value = word + 2 + (word[2] == '=');
  }
  if (argument.option == UNKNOWN) return (Argument){UNKNOWN, word};
  const char *next = call->words[*place];
  if (!argument.value && call->command->options[argument.option].value && next &&
      strncmp(next, "--", 2) != 0)
    argument.value = call->words[(*place)++];
  return argument;
}

static bool refuse_unknown(const Command *command, const char *word, Problem *problem) {
  char name[64];
  text_copy(name, sizeof name, word);
  name[strcspn(name, "=")] = '\0';
  const char *nearest = "help";
  for (int i = 0; i < command->option_count; i++)
    if (text_distance(name, command->options[i].name) < text_distance(name, nearest))
      nearest = command->options[i].name;
  return problem_set(problem, "there is no option %s; the nearest is --%s", name, nearest);
}

static bool keep_argument(Call *call, Argument argument, Problem *problem) {
  const Command *command = call->command;
  if (argument.option == UNKNOWN) return refuse_unknown(command, argument.value, problem);
  if (argument.option == OPERAND) {
    if (!command->takes_operand || call->operand)
      return problem_set(problem, "'%s' belongs to no option; quote a value that has spaces",
                         argument.value);
    call->operand = argument.value;
    return true;
  }
  const Option *option = &command->options[argument.option];
  if (option->value && !argument.value)
    return problem_set(problem, "--%s needs a value: %s", option->name, option->value);
  if (!option->value && argument.value)
    return problem_set(problem, "--%s takes no value", option->name);
  call->value[argument.option] = argument.value ? argument.value : "";
  return true;
}

bool call_parse(const Command *command, char **words, Call *call, Problem *problem) {
  *call = (Call){.command = command, .words = words};
  for (size_t place = 0; words[place] && !call->wants_help;) {
    const Argument argument = take_argument(call, &place);
    call->wants_help = argument.option == HELP;
    if (!call->wants_help && !keep_argument(call, argument, problem)) return false;
  }
  return true;
}

const char *call_next(const Call *call, int option, size_t *place) {
  while (call->words[*place]) {
    const Argument argument = take_argument(call, place);
    if (argument.option == option) return argument.value;
  }
  return NULL;
}

bool problem_in_option(Problem *problem, const Call *call, int option) {
  return problem_in(problem, "--%s", call->command->options[option].name);
}

bool call_choice(const Call *call, int option, const char *const *names, int *index,
                 Problem *problem) {
  const char *text = call->value[option];
  if (!text) return true;
  for (*index = 0; names[*index]; ++*index)
    if (text_same_name(text, names[*index])) return true;
  problem_set(problem, "'%.40s' is not one of %s", text, call->command->options[option].value);
  return problem_in_option(problem, call, option);
}

bool call_whole(const Call *call, int option, double low, double high, double *value,
                Problem *problem) {
  static const NumberUnit UNITS[] = {{"k", 1000}, {"kHz", 1000}, {"Hz", 1}, {NULL, 0}};
  const char *text = call->value[option];
  if (!text) return true;
  const bool hertz = strcmp(call->command->options[option].value, "HZ") == 0;
  double read;
  if (!number_read_with(text, hertz ? UNITS : NULL, &read, problem))
    return problem_in_option(problem, call, option);
  *value = round(read);
  if (*value >= low && *value <= high && fabs(*value - read) < 1e-6) return true;
  problem_set(problem, "'%.40s' is not a whole number from %g to %g", text, low, high);
  return problem_in_option(problem, call, option);
}

static void print_option(const Option *option, FILE *stream) {
  int column = fprintf(stream, "  %s--%s %s", strcmp(option->name, "output") == 0 ? "-o, " : "",
                       option->name, option->value ? option->value : "");
  if (column >= HELP_INDENT) {
    fputc('\n', stream);
    column = 0;
  }
  for (const char *line = option->help; *line; column = 0) {
    const int length = (int)strcspn(line, "\n");
    fprintf(stream, "%*s%.*s\n", HELP_INDENT - column, "", length, line);
    line += length + (line[length] != '\0');
  }
}

void command_print_help(const Command *command, FILE *stream) {
  fprintf(stream, "Usage: swipple %s %s\n\n%s.\n", command->name, command->usage, command->summary);
  if (command->option_count) fputs("\nOptions:\n", stream);
  for (int i = 0; i < command->option_count; i++) print_option(&command->options[i], stream);
  fprintf(stream, "\nExamples:\n%s", command->examples);
}
