#include "tools/cli/render/take_record.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sndfile.h>

#include "core/params/version.h"
#include "files/text.h"
#include "tools/cli/render/sound_format.h"
#include "tools/readers/preset_lookup.h"

#define OPENING "# Swipple "

enum { HEAD_BYTES = 1 << 14, HEADING_ROOM = 128 };

char *take_record_text(const Patch *patch, const char *name, const char *options, int take,
                       int takes) {
  PatchFile file = {.patch = *patch};
  text_copy(file.name, sizeof file.name, name);
  char *settings = patch_file_text(&file);
  if (!settings) return NULL;
  char variation[HEADING_ROOM / 2] = "";
  if (takes) snprintf(variation, sizeof variation, ", variation %d of %d", take, takes);
  const size_t room = HEADING_ROOM + strlen(options) + strlen(settings);
  char *text = malloc(room);
  if (text)
    snprintf(text, room, OPENING SWIPPLE_VERSION "%s\n# swipple render%s\n%s", variation, options,
             settings);
  free(settings);
  return text;
}

// libsndfile writes a WAV's comment at any length, but drops one of over 2 kB when it reads.
static const char *find_in_head(FILE *stream, char head[HEAD_BYTES + 1]) {
  const size_t size = fread(head, 1, HEAD_BYTES, stream);
  head[size] = '\0';
  for (size_t at = 0; at + 8 < size; at++)
    if (memcmp(head + at, "ICMT", 4) == 0) return head + at + 8;
  return NULL;
}

static bool parse_record(const char *comment, PatchFile *preset, Error *error) {
  if (!comment || strncmp(comment, OPENING, strlen(OPENING)) != 0)
    return error_set(error, "its comment holds no patch, so 'swipple render' did not write it");
  return patch_file_parse(comment, preset, error);
}

static bool read_take(const char *path, PatchFile *preset, Error *error) {
  FILE *stream = fopen(path, "rb");
  if (!stream) return error_set(error, "cannot read %s: %s", path, strerror(errno));
  char head[HEAD_BYTES + 1];
  const char *in_head = find_in_head(stream, head);
  fclose(stream);
  SNDFILE *file = sf_open(path, SFM_READ, &(SF_INFO){0});
  if (!file) return error_set(error, "cannot read %s: %s", path, sf_strerror(NULL));
  const char *comment = sf_get_string(file, SF_STR_COMMENT);
  const bool done = parse_record(comment ? comment : in_head, preset, error);
  sf_close(file);
  return done || error_in(error, "%s", path);
}

bool preset_or_take_read(const char *name_or_path, PatchFile *preset, Error *error) {
  if (strcmp(name_or_path, "-") != 0 && sound_kind_of(name_or_path) != SOUND_UNKNOWN)
    return read_take(name_or_path, preset, error);
  if (!preset_lookup(name_or_path, preset, error)) return false;
  if (*preset->warning) fprintf(stderr, "swipple: %s\n", preset->warning);
  return true;
}
