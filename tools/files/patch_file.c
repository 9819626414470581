#include "tools/files/patch_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/params/param_text.h"
#include "tools/files/input_file.h"
#include "tools/files/output_file.h"
#include "tools/files/param_lookup.h"
#include "tools/files/text.h"

enum { MAX_TITLE_LINES = 100 };

typedef struct {
  PatchFile *file;
  size_t line, title_lines, named_on[PARAM_COUNT];
  bool begun;          // whether a setting has been read, after which there can be no title
  const char *culprit; // the part of the line that a problem is about
  Problem *problem;
} Reader;

// Strips one pair of quotes. Within straight double ones, "" stands for ".
static char *unquote(char *text) {
  static const char *const PAIRS[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"„", "“"}};
  text = text_trim(text);
  const size_t length = strlen(text);
  for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++) {
    const size_t width = strlen(PAIRS[i][0]);
    if (length < 2 * width || strncmp(text, PAIRS[i][0], width) != 0 ||
        strcmp(text + length - width, PAIRS[i][1]) != 0)
      continue;
    char *inside = text + width, *out = inside;
    text[length - width] = '\0';
    for (const char *at = inside; *at; at++) {
      if (i == 0 && *at == '"' && *++at != '"') at--;
      *out++ = *at;
    }
    *out = '\0';
    return inside;
  }
  return text;
}

static char *trim_cells(char *text) { return text_trim_padding(text + strspn(text, " \t,;")); }

// Whether a spreadsheet has saved the whole line as one quoted cell.
static bool is_one_cell(const char *line) {
  if (*line++ != '"') return false;
  while ((line = strchr(line, '"')) && line[1] == '"') line += 2;
  return line && !line[1];
}

static bool starts_as_number(const char *text) {
  text += strspn(text, "\"+-.");
  return *text >= '0' && *text <= '9';
}

// In a label, a comment's # stands between spaces, so that "C# bass" and "Pad #2" stay whole.
static bool read_label(Reader *reader, char *label, size_t room, char *value) {
  char *closing = *value == '"' ? strrchr(value, '"') : value, *comment = strstr(closing, " # ");
  if (comment) *comment = '\0';
  value = unquote(value);
  if (strlen(value) >= room)
    return problem_set(reader->problem, "the text is longer than %zu bytes", room - 1);
  text_copy(label, room, value);
  return true;
}

// A spreadsheet's row may go on with a cell of remarks.
static void drop_later_cells(char *value, char separator) {
  char *at = strchr(",;\t", separator) ? strchr(value, separator) : NULL;
  if (at && separator == ',' && starts_as_number(at + 1)) at = strchr(at + 1, separator);
  if (at && !starts_as_number(at + 1)) *at = '\0';
}

static bool read_control(Reader *reader, const char *key, char *value) {
  ParamId id;
  reader->culprit = key;
  if (!param_require(key, &id, reader->problem)) return false;
  value[strcspn(value, "#")] = '\0';
  reader->culprit = value = unquote(text_trim_padding(value));
  float number;
  if (!param_read(id, value, &number, reader->problem)) return false;
  PatchFile *file = reader->file;
  if (file->named[id] && file->patch.value[id] != number)
    return problem_set(reader->problem, "%s was given another value on line %zu",
                       param_table[id].symbol, reader->named_on[id]);
  file->patch.value[id] = number;
  file->named[id] = true;
  reader->named_on[id] = reader->line;
  return true;
}

// Only '=' always makes a setting. A line above the first setting is a title unless it looks like
// one, so that a misspelt symbol is still reported.
static bool is_title(const char *key, char separator, const char *value) {
  if (separator == '=' || text_same_name(key, "name")) return false;
  if (!separator) return param_lookup(key) == PARAM_NONE;
  if (separator != ' ') return !param_is_near(key) && !starts_as_number(value);
  const ParamId id = param_lookup(key);
  return !(starts_as_number(value) && param_is_near(key)) &&
         !(id != PARAM_NONE && param_is_discrete(id));
}

// Ends the key, and returns the separator that stood there, or 0.
static char split(char *line, char **value) {
  char *at = line + strcspn(line, "=:,;\t#"), *space = line + strcspn(line, " ");
  const bool decimal_comma = *at == ',' && space < at && starts_as_number(space + 1);
  if (*at == '#' || !*at || decimal_comma) at = space;
  char separator = *at;
  *value = at + (separator != 0);
  *at = '\0';
  char *next = *value + strspn(*value, " \t");
  if (separator && separator != '=' && *next == '=') { // "key<tab>= value", or three cells
    *value = next + 1 + (next[1] == separator);
    separator = '=';
  }
  return separator;
}

static bool read_line(Reader *reader, char *line) {
  line = trim_cells(line);
  if (is_one_cell(line)) line = trim_cells(unquote(line));
  if (!*line || *line == '#' || strncmp(line, "//", 2) == 0) return true;
  if (!reader->begun && strcmp(line, "sep=") == 0) return true; // Excel's hint, less its separator
  char *value;
  const char separator = split(line, &value);
  const char *key = text_trim(unquote(line));
  reader->culprit = value = text_trim(value);
  PatchFile *file = reader->file;
  const bool bank = text_same_name(key, "bank"), hint = text_same_name(key, "hint");
  if (!reader->begun && !bank && !hint && reader->title_lines < MAX_TITLE_LINES &&
      is_title(key, separator, value)) {
    reader->title_lines++;
    return true;
  }
  reader->begun = true;
  if (bank) return read_label(reader, file->bank, sizeof file->bank, value);
  if (hint) return read_label(reader, file->hint, sizeof file->hint, value);
  if (text_same_name(key, "name")) return read_label(reader, file->name, sizeof file->name, value);
  if (separator) drop_later_cells(value, separator);
  return read_control(reader, key, value);
}

static bool read_lines(Reader *reader, char *text) {
  if (!text[strspn(text, " \t\n")]) return problem_set(reader->problem, "the file is empty");
  for (char *line = text, *next; line; line = next) {
    next = strchr(line, '\n');
    if (next) *next++ = '\0';
    reader->line++;
    if (read_line(reader, line)) continue;
    size_t column = 1;
    for (; line < reader->culprit; line++) column += (unsigned char)*line >> 6 != 2;
    return problem_in(reader->problem, "line %zu, column %zu", reader->line, column);
  }
  return reader->begun || !reader->title_lines ||
         problem_set(reader->problem, "this is not a patch, as no line reads 'symbol = value'");
}

bool patch_file_parse(const void *bytes, size_t size, PatchFile *file, Problem *problem) {
  *file = (PatchFile){.patch = patch_default()};
  char *text = text_decode(bytes, size, problem);
  const bool done = text && read_lines(&(Reader){.file = file, .problem = problem}, text);
  free(text);
  return done;
}

bool patch_file_read(const char *path, PatchFile *file, Problem *problem) {
  Bytes bytes;
  if (!input_read(path, &bytes, problem)) return false;
  const bool done = patch_file_parse(bytes.data, bytes.size, file, problem);
  free(bytes.data);
  return done || problem_in(problem, "%s", path);
}

void patch_file_apply(const PatchFile *file, Patch *patch) {
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (param_is_sound(id) || file->named[id]) patch->value[id] = file->patch.value[id];
}

static void print_label(FILE *stream, const char *key, const char *label) {
  if (!*label) return;
  static const char EDGES[] = " \t\n\r,;\"'";
  const bool quoted = strchr(EDGES, label[0]) || strchr(EDGES, label[strlen(label) - 1]) ||
                      label[0] == "“"[0] || strchr(label, '#');
  (void)fprintf(stream, "%s = %s", key, quoted ? "\"" : "");
  for (; *label; label++) {
    if (quoted && *label == '"') (void)fputc('"', stream);
    (void)fputc(strchr("\n\r", *label) ? ' ' : *label, stream);
  }
  (void)fputs(quoted ? "\"\n" : "\n", stream);
}

static void print_patch(FILE *stream, const PatchFile *file) {
  bool empty = !*file->name && !*file->bank && !*file->hint;
  print_label(stream, "name", file->name);
  print_label(stream, "bank", file->bank);
  print_label(stream, "hint", file->hint);
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    if (file->patch.value[id] == param_table[id].initial) continue;
    char value[PARAM_TEXT_SIZE];
    param_format_exact(id, file->patch.value[id], value);
    (void)fprintf(stream, "%s = %s\n", param_table[id].symbol, value);
    empty = false;
  }
  if (empty) (void)fputs("# Every control is at its default.\n", stream);
}

char *patch_file_text(const PatchFile *file) {
  char *text = NULL;
  size_t size;
  FILE *stream = open_memstream(&text, &size);
  if (!stream) return NULL;
  print_patch(stream, file);
  if (fclose(stream) == 0) return text;
  free(text);
  return NULL;
}

bool patch_file_write(const char *path, const PatchFile *file, Problem *problem) {
  OutputFile output;
  if (!output_open(&output, path, problem)) return false;
  print_patch(output.stream, file);
  return output_commit(&output, problem);
}
