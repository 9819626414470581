// Finds the control that a person means. Safe on any thread.
#ifndef FILES_PARAM_LOOKUP_H
#define FILES_PARAM_LOOKUP_H

#include "core/params/params.h"
#include "files/error.h"

// By symbol or by the name that hosts show, in any letter case. PARAM_NONE if there is none.
ParamId param_lookup(const char *name);

// The same, but failing with an error that suggests the nearest symbol.
bool param_require(const char *name, ParamId *id, Error *error);

// Whether `name` is a symbol, or a slip of the finger away from one.
bool param_is_near(const char *name);

// param_parse, with its error as a Error.
bool param_read(ParamId id, const char *text, float *value, Error *error);

#endif
