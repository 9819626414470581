// The little of Turtle that LV2 presets use, on serd. Safe on any thread.
#ifndef UI_MODEL_TURTLE_H
#define UI_MODEL_TURTLE_H

#include <stddef.h>

#include "files/patch_file.h"

enum { TURTLE_MAX_MIB = 16 };

// The predicates that are kept. All other statements are dropped.
typedef enum {
  SAYS_TYPE,
  SAYS_LABEL,
  SAYS_COMMENT,
  SAYS_SEE_ALSO,
  SAYS_APPLIES_TO,
  SAYS_PORT,
  SAYS_SYMBOL,
  SAYS_VALUE,
  SAYS_COUNT
} Predicate;

typedef struct {
  char *subject, *object; // absolute URIs, blank nodes' names, or a literal's text
  Predicate predicate;
} Statement;

// Sorted by subject, and then by predicate.
typedef struct {
  Statement *statements;
  size_t count, room;
} Graph;

// On failure the graph holds what came before the fault, and the error names the file and line.
bool turtle_read(const char *path, Graph *graph, Error *error);
void graph_free(Graph *graph);
// The first such statement after `last`, or the very first if that is NULL. NULL if there is none.
const Statement *graph_next(const Graph *graph, const char *subject, Predicate predicate,
                            const Statement *last);

// The path of a file: URI, which the caller frees. NULL for any other URI.
char *turtle_path(const char *uri);

// Each of these leaves the old file whole if it fails. The first two write the two files of a
// bundle, for the plugins whose URIs are listed, ending with NULL.
bool turtle_write_preset(const char *path, const char *const *plugins, VariantId variant,
                         const char *label, const Patch *patch, Error *error);
bool turtle_write_manifest(const char *path, const char *const *plugins, const char *preset_file,
                           Error *error);
// Changes the label of `subject` wherever the file gives one, and keeps all else. With `add`, a
// file that has none gets it.
bool turtle_relabel(const char *path, const char *subject, const char *label, bool add,
                    Error *error);

#endif
