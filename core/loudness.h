// How loud a patch is, found by playing one note on an engine of its own. It allocates, and takes
// some milliseconds, so it is not for the audio thread.
#ifndef CORE_LOUDNESS_H
#define CORE_LOUDNESS_H

#include "core/params/variants.h"

#define LOUDNESS_SILENT_DB (-120.0)

typedef struct {
  double level; // dBFS: the RMS of the loudest 0.3 s, without DC
  double peak;  // dBFS
} Loudness;

// The note is held at velocity 100 until the attack is over. An effect is fed a plain drum-like
// pattern meanwhile, and only its wet sound counts. Silent if memory is short.
Loudness patch_loudness(VariantId variant, const Patch *patch, int note);

#endif
