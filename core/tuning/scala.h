// Scala's scales (.scl) and keyboard maps (.kbm), from text in memory. It allocates nothing and
// does no I/O, but is too slow for the audio thread.
#ifndef CORE_TUNING_SCALA_H
#define CORE_TUNING_SCALA_H

#include "core/tuning/tuning.h"

enum {
  SCALA_MAX_KIB = 64,
  SCALA_MAX_BYTES = SCALA_MAX_KIB << 10, // of each text, without its final zero
  SCALA_MAX_NOTES = 4096,                // in a scale, and entries in a map
  SCALA_CAUSE_SIZE = 160
};

typedef struct {
  bool in_keymap; // otherwise in the scale
  int line;       // from 1; 0 if it is about the whole text
  char cause[SCALA_CAUSE_SIZE];
} ScalaError;

// Both texts are UTF-8 with any line ending, and either may be NULL or empty. Without a scale there
// are twelve equal steps. Without a map, key 60 has degree 0 at its usual pitch. The name is the
// scale's description, or else the comment on its first line. On failure `tuning` is unchanged.
bool scala_parse(const char *scale_text, const char *keymap_text, Tuning *tuning,
                 ScalaError *error);

#endif
