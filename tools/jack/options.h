// swipple-jack's command line.
#ifndef TOOLS_JACK_OPTIONS_H
#define TOOLS_JACK_OPTIONS_H

#include "core/params/params.h"
#include "tools/files/problem.h"

enum { EXIT_WRONG_CALL = 2, CARRY_ON = -1 };

typedef struct {
  const char *name;   // of the JACK client; NULL lets JACK number a second "swipple"
  const char *preset; // as given, or NULL
  bool connect, window;
  Patch patch; // the preset, with every --set on top
} Options;

// Returns CARRY_ON, or else the exit status, with `problem` set if that is not 0.
int options_parse(int count, char **arguments, Options *options, Problem *problem);

#endif
