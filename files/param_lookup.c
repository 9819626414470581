#include "files/param_lookup.h"

#include <limits.h>
#include <string.h>

#include "core/params/param_text.h"
#include "files/text.h"

ParamId param_lookup(const char *name) {
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (text_same_name(name, param_table[id].symbol)) return id;
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (text_same_name(name, param_table[id].name)) return id;
  return PARAM_NONE;
}

static const char *nearest_symbol(const char *name) {
  const char *nearest = param_table[0].symbol;
  int best = INT_MAX;
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    const char *symbol = param_table[id].symbol;
    // An abbreviation ("freq") is as near as one wrong letter.
    const bool abbreviated = strlen(name) >= 3 && strncmp(symbol, name, strlen(name)) == 0;
    const int distance = abbreviated ? 1 : text_distance(name, symbol);
    if (distance >= best) continue;
    best = distance;
    nearest = symbol;
  }
  return nearest;
}

bool param_require(const char *name, ParamId *id, Error *error) {
  *id = param_lookup(name);
  return *id != PARAM_NONE || error_set(error, "no control is called '%.60s'; the nearest is '%s'",
                                        name, nearest_symbol(name));
}

bool param_is_near(const char *name) {
  for (ParamId id = 0; id < PARAM_COUNT; id++) {
    const char *symbol = param_table[id].symbol;
    const size_t length = strlen(name), own = strlen(symbol);
    if (length <= own + 2 && own <= length + 2 && text_distance(name, symbol) <= 1) return true;
  }
  return param_lookup(name) != PARAM_NONE;
}

bool param_read(ParamId id, const char *text, float *value, Error *error) {
  char cause[PARAM_ERROR_SIZE];
  return param_parse(id, text, value, cause) || error_set(error, "%s", cause);
}
