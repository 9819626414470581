// Finds the control that a person means. Safe on any thread.
#ifndef TOOLS_FILES_PARAM_LOOKUP_H
#define TOOLS_FILES_PARAM_LOOKUP_H

#include "core/params/params.h"
#include "tools/files/problem.h"

// By symbol or by the name that hosts show, in any letter case. PARAM_NONE if there is none.
ParamId param_lookup(const char *name);

// The same, but failing with a problem that suggests the nearest symbol.
bool param_require(const char *name, ParamId *id, Problem *problem);

// Whether `name` is a symbol, or a slip of the finger away from one.
bool param_is_near(const char *name);

// param_parse, with its error as a Problem.
bool param_read(ParamId id, const char *text, float *value, Problem *problem);

// Applies one "symbol=value", as given on a command line.
bool patch_assign(Patch *patch, const char *assignment, Problem *problem);

#endif
