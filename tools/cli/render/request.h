// The options of `swipple render`, read and checked as far as that needs no file.
#ifndef TOOLS_CLI_RENDER_REQUEST_H
#define TOOLS_CLI_RENDER_REQUEST_H

#include "tools/cli/options.h"
#include "tools/cli/render/batch.h"

typedef enum {
  RENDER_OUTPUT,
  RENDER_PRESET,
  RENDER_SET,
  RENDER_NOTE,
  RENDER_VELOCITY,
  RENDER_MIDI,
  RENDER_AUTOMATE,
  RENDER_TEMPO,
  RENDER_DURATION,
  RENDER_HOLD,
  RENDER_RATE,
  RENDER_FORMAT,
  RENDER_CV,
  RENDER_VARIATIONS,
  RENDER_JOBS,
  RENDER_OPTION_COUNT
} RenderOption;

extern const Option render_options[RENDER_OPTION_COUNT];

typedef struct {
  Batch batch;           // without its patch, its files and its lengths
  double duration, hold; // seconds, or NaN if not given
} Request;

bool request_read(const Call *call, Request *request, Error *error);

// Applies every --set, in order.
bool request_set_controls(const Call *call, Patch *patch, Error *error);

// The options that, with the patch, make the take again, as a shell would take them. Files go by
// their names alone. The caller frees the line; NULL if memory is short.
char *request_options_line(const Call *call);

#endif
