#include "ui/model/turtle.h"

#include <errno.h>
#include <float.h>
#include <lv2/core/lv2.h>
#include <lv2/presets/presets.h>
#include <math.h>
#include <serd/serd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/params/decimal.h"
#include "files/output_file.h"

#define RDFS "http://www.w3.org/2000/01/rdf-schema#"
#define XSD "http://www.w3.org/2001/XMLSchema#"

enum { DECIMAL_SIZE = 64 };
enum { DEEPEST_NESTING = 1000 }; // serd recurses, so a file could otherwise exhaust the stack

static const char *const PREDICATES[SAYS_COUNT] = {
    "http://www.w3.org/1999/02/22-rdf-syntax-ns#type",
    RDFS "label",
    RDFS "comment",
    RDFS "seeAlso",
    LV2_CORE__appliesTo,
    LV2_CORE__port,
    LV2_CORE__symbol,
    LV2_PRESETS__value};

static SerdNode node(SerdType type, const char *text) {
  return serd_node_from_string(type, (const uint8_t *)text);
}

// Without its flags, a text with a quote is written between single quotes and not triple ones, in
// which serd 0.30 misreads a backslash after a quote.
static SerdNode literal(const char *text) {
  SerdNode plain = node(SERD_LITERAL, text);
  plain.flags = 0;
  return plain;
}

// One pass over a file, which either fills a graph or copies to a writer.
typedef struct {
  const char *path;
  SerdEnv *env;
  Error *error;
  bool failed;
  int depth;
  Graph *graph;
  SerdWriter *writer;
  const char *subject, *label; // what a copy changes
  bool relabelled;
} Pass;

static char *expand(const Pass *pass, const SerdNode *from) {
  if (from->type != SERD_URI && from->type != SERD_CURIE) return strdup((const char *)from->buf);
  SerdNode full = serd_env_expand_node(pass->env, from);
  char *text = full.buf ? strdup((const char *)full.buf) : NULL;
  serd_node_free(&full);
  return text;
}

static SerdStatus fail(Pass *pass, const char *cause) {
  if (!pass->failed) error_set(pass->error, "%s: %s", pass->path, cause);
  pass->failed = true;
  return SERD_ERR_BAD_SYNTAX;
}

static SerdStatus on_error(void *handle, const SerdError *error) {
  Pass *pass = handle;
  if (!pass->failed)
    error_set(pass->error, "%s: line %u is not valid Turtle", pass->path, error->line);
  pass->failed = true;
  return SERD_SUCCESS;
}

static SerdStatus on_base(void *handle, const SerdNode *uri) {
  Pass *pass = handle;
  if (pass->writer) serd_writer_set_base_uri(pass->writer, uri);
  return serd_env_set_base_uri(pass->env, uri);
}

static SerdStatus on_prefix(void *handle, const SerdNode *name, const SerdNode *uri) {
  Pass *pass = handle;
  if (pass->writer) serd_writer_set_prefix(pass->writer, name, uri);
  return serd_env_set_prefix(pass->env, name, uri);
}

static SerdStatus on_end(void *handle, const SerdNode *blank) {
  Pass *pass = handle;
  pass->depth--;
  return pass->writer ? serd_writer_end_anon(pass->writer, blank) : SERD_SUCCESS;
}

static SerdStatus keep(Pass *pass, const SerdNode *subject, Predicate predicate,
                       const SerdNode *object) {
  Graph *graph = pass->graph;
  if (graph->count == graph->room) {
    Statement *more = realloc(graph->statements, (2 * graph->room + 64) * sizeof *more);
    if (!more) return fail(pass, "out of memory");
    graph->statements = more;
    graph->room = 2 * graph->room + 64;
  }
  const Statement statement = {expand(pass, subject), expand(pass, object), predicate};
  if (statement.subject && statement.object) {
    graph->statements[graph->count++] = statement;
    return SERD_SUCCESS;
  }
  free(statement.subject);
  free(statement.object);
  return fail(pass, "it uses a prefix that it does not define");
}

static SerdStatus on_statement(void *handle, SerdStatementFlags flags, const SerdNode *graph,
                               const SerdNode *subject, const SerdNode *predicate,
                               const SerdNode *object, const SerdNode *type,
                               const SerdNode *language) {
  Pass *pass = handle;
  pass->depth += (flags & (SERD_ANON_O_BEGIN | SERD_LIST_O_BEGIN)) != 0;
  if (pass->depth > DEEPEST_NESTING) return fail(pass, "it is nested too deeply");
  char *uri = expand(pass, predicate);
  if (!uri) return fail(pass, "it uses a prefix that it does not define");
  Predicate says = 0;
  while (says < SAYS_COUNT && strcmp(uri, PREDICATES[says]) != 0) says++;
  free(uri);
  if (pass->graph) return says < SAYS_COUNT ? keep(pass, subject, says, object) : SERD_SUCCESS;

  char *about = says == SAYS_LABEL ? expand(pass, subject) : NULL;
  const bool relabel = about && strcmp(about, pass->subject) == 0;
  const SerdNode label = literal(pass->label);
  free(about);
  pass->relabelled |= relabel;
  return serd_writer_write_statement(pass->writer, flags, graph, subject, predicate,
                                     relabel ? &label : object, type, language);
}

static bool run_pass(Pass *pass) {
  struct stat status;
  if (stat(pass->path, &status) != 0)
    return error_set(pass->error, "%s: %s", pass->path, strerror(errno));
  if (!S_ISREG(status.st_mode) || status.st_size > TURTLE_MAX_MIB << 20)
    return error_set(pass->error, "%s: it is not a file of at most %d MiB", pass->path,
                     TURTLE_MAX_MIB);
  FILE *stream = fopen(pass->path, "rb");
  if (!stream) return error_set(pass->error, "%s: %s", pass->path, strerror(errno));
  SerdNode base = serd_node_new_file_uri((const uint8_t *)pass->path, NULL, NULL, true);
  pass->env = serd_env_new(&base);
  SerdReader *reader =
      serd_reader_new(SERD_TURTLE, pass, NULL, on_base, on_prefix, on_statement, on_end);
  serd_reader_set_strict(reader, true);
  serd_reader_set_error_sink(reader, on_error, pass);
  if (serd_reader_read_file_handle(reader, stream, base.buf) > SERD_FAILURE)
    fail(pass, "it is not valid Turtle");
  serd_reader_free(reader);
  serd_env_free(pass->env);
  serd_node_free(&base);
  fclose(stream);
  return !pass->failed;
}

static int compare_statements(const void *first, const void *second) {
  const Statement *a = first, *b = second;
  const int order = strcmp(a->subject, b->subject);
  return order ? order : (int)a->predicate - (int)b->predicate;
}

bool turtle_read(const char *path, Graph *graph, Error *error) {
  *graph = (Graph){0};
  const bool read = run_pass(&(Pass){.path = path, .error = error, .graph = graph});
  if (graph->count) qsort(graph->statements, graph->count, sizeof(Statement), compare_statements);
  return read;
}

void graph_free(Graph *graph) {
  for (size_t i = 0; i < graph->count; i++) {
    free(graph->statements[i].subject);
    free(graph->statements[i].object);
  }
  free(graph->statements);
  *graph = (Graph){0};
}

const Statement *graph_next(const Graph *graph, const char *subject, Predicate predicate,
                            const Statement *last) {
  const Statement wanted = {(char *)subject, NULL, predicate};
  size_t low = last ? (size_t)(last + 1 - graph->statements) : 0;
  for (size_t high = last ? low : graph->count; low < high;) {
    const size_t middle = (low + high) / 2;
    if (compare_statements(&graph->statements[middle], &wanted) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  const bool found =
      low < graph->count && compare_statements(&graph->statements[low], &wanted) == 0;
  return found ? &graph->statements[low] : NULL;
}

char *turtle_path(const char *uri) {
  uint8_t *parsed =
      strncmp(uri, "file:", 5) == 0 ? serd_file_uri_parse((const uint8_t *)uri, NULL) : NULL;
  char *path = parsed ? strdup((const char *)parsed) : NULL;
  serd_free(parsed);
  return path;
}

typedef struct {
  OutputFile file;
  SerdEnv *env;
  SerdWriter *writer;
} Output;

// URIs are written as they are given, so relative ones let the bundle be moved.
static bool begin_output(Output *output, const char *path, Error *error) {
  if (!output_open(&output->file, path, error)) return false;
  output->env = serd_env_new(NULL);
  output->writer = serd_writer_new(SERD_TURTLE, SERD_STYLE_ABBREVIATED | SERD_STYLE_CURIED,
                                   output->env, NULL, serd_file_sink, output->file.stream);
  return true;
}

static bool end_output(Output *output, bool keep_it, Error *error) {
  serd_writer_finish(output->writer);
  serd_writer_free(output->writer);
  serd_env_free(output->env);
  if (keep_it) return output_commit(&output->file, error);
  output_discard(&output->file);
  return false;
}

static void say(const Output *output, SerdStatementFlags flags, SerdNode subject, Predicate says,
                SerdNode object, const char *type) {
  const SerdNode predicate = node(SERD_URI, PREDICATES[says]), datatype = node(SERD_URI, type);
  serd_writer_write_statement(output->writer, flags, NULL, &subject, &predicate, &object,
                              type ? &datatype : NULL, NULL);
}

static void declare_preset(const Output *output, SerdNode preset, const char *const *plugins) {
  static const char *const PREFIXES[][2] = {
      {"lv2", LV2_CORE_PREFIX}, {"pset", LV2_PRESETS_PREFIX}, {"rdfs", RDFS}};
  for (size_t i = 0; i < sizeof PREFIXES / sizeof *PREFIXES; i++) {
    const SerdNode name = node(SERD_LITERAL, PREFIXES[i][0]), uri = node(SERD_URI, PREFIXES[i][1]);
    serd_writer_set_prefix(output->writer, &name, &uri);
  }
  say(output, 0, preset, SAYS_TYPE, node(SERD_URI, LV2_PRESETS__Preset), NULL);
  for (; *plugins; plugins++)
    say(output, 0, preset, SAYS_APPLIES_TO, node(SERD_URI, *plugins), NULL);
}

// The digits read back to the same bits, since in chaos the last one decides the take. Hosts take
// a plain decimal for a float, but a number with an exponent for a double, which not all can use.
static void format_decimal(float value, char number[DECIMAL_SIZE]) {
  const int leading = value == 0 ? 0 : (int)floorf(log10f(fabsf(value)));
  decimal_write(number, DECIMAL_SIZE, 'f', value == floorf(value) ? 1 : FLT_DECIMAL_DIG - leading,
                value);
}

static void write_port(const Output *output, SerdNode preset, ParamId id, float value) {
  char number[DECIMAL_SIZE];
  format_decimal(value, number);
  const SerdNode port = node(SERD_BLANK, param_table[id].symbol);
  say(output, SERD_ANON_O_BEGIN, preset, SAYS_PORT, port, NULL);
  say(output, SERD_ANON_CONT, port, SAYS_SYMBOL, node(SERD_LITERAL, param_table[id].symbol), NULL);
  say(output, SERD_ANON_CONT, port, SAYS_VALUE, node(SERD_LITERAL, number), XSD "decimal");
  serd_writer_end_anon(output->writer, &port);
}

bool turtle_write_preset(const char *path, const char *const *plugins, VariantId variant,
                         const char *label, const Patch *patch, Error *error) {
  Output output;
  if (!begin_output(&output, path, error)) return false;
  const SerdNode preset = node(SERD_URI, strrchr(path, '/') + 1);
  declare_preset(&output, preset, plugins);
  say(&output, 0, preset, SAYS_LABEL, literal(label), NULL);
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (param_is_sound(id) && variant_has(variant, id))
      write_port(&output, preset, id, patch->value[id]);
  return end_output(&output, true, error);
}

bool turtle_write_manifest(const char *path, const char *const *plugins, const char *preset_file,
                           Error *error) {
  Output output;
  if (!begin_output(&output, path, error)) return false;
  const SerdNode preset = node(SERD_URI, preset_file);
  declare_preset(&output, preset, plugins);
  say(&output, 0, preset, SAYS_SEE_ALSO, preset, NULL);
  return end_output(&output, true, error);
}

bool turtle_relabel(const char *path, const char *subject, const char *label, bool add,
                    Error *error) {
  Output output;
  if (!begin_output(&output, path, error)) return false;
  Pass pass = {
      .path = path, .error = error, .writer = output.writer, .subject = subject, .label = label};
  const bool copied = run_pass(&pass);
  if (copied && add && !pass.relabelled)
    say(&output, 0, node(SERD_URI, subject), SAYS_LABEL, literal(label), NULL);
  return end_output(&output, copied, error);
}
