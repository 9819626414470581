// Renders a take, or its variations on several threads, into files that all appear at the end.
#ifndef TOOLS_CLI_RENDER_BATCH_H
#define TOOLS_CLI_RENDER_BATCH_H

#include "tools/cli/render/sound_format.h"
#include "tools/cli/render/take.h"

enum { MAX_VARIATIONS = 9999, MAX_THREADS = 256 };

typedef struct {
  Take take;
  const char *audio_path, *cv_path; // the second may be NULL
  SoundFormat format;               // of the audio
  int variations;                   // 0 for the one take, under its own name
  int threads;                      // 0 for one a core
  const char *name, *options;       // for take_record_text
} Batch;

// Prints the closing line on standard error.
bool batch_render(const Batch *batch, Error *error);

#endif
