#include "tools/cli/render/sound_format.h"

#include <string.h>

#include "files/text.h"

enum { HEADER_ROOM = 1 << 16 };

SoundKind sound_kind_of(const char *path) {
  static const struct {
    const char *ending;
    SoundKind kind;
  } ENDINGS[] = {{".wav", SOUND_WAV},  {".flac", SOUND_FLAC},  {".aiff", SOUND_AIFF},
                 {".aif", SOUND_AIFF}, {".ogg", SOUND_VORBIS}, {".oga", SOUND_VORBIS},
                 {".opus", SOUND_OPUS}};
  for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++)
    if (text_ends_with(path, ENDINGS[i].ending)) return ENDINGS[i].kind;
  return strcmp(path, "-") == 0 ? SOUND_WAV : SOUND_UNKNOWN;
}

int sound_sample_bytes(const SoundFormat *format) {
  static const int BYTES[] = {[SAMPLES_PCM16] = 2, [SAMPLES_PCM24] = 3, [SAMPLES_FLOAT] = 4};
  return BYTES[format->samples];
}

static int64_t most_bytes(const SoundFormat *format) {
  return format->frames * format->channels * sound_sample_bytes(format) + HEADER_ROOM;
}

bool sound_needs_rf64(const SoundFormat *format) { return most_bytes(format) > UINT32_MAX; }

bool sound_format_check(const SoundFormat *format, Error *error) {
  if (format->kind == SOUND_UNKNOWN)
    return error_set(error, "the name must end in .wav, .flac, .aiff, .ogg or .opus");
  if (format->kind == SOUND_FLAC && format->samples == SAMPLES_FLOAT)
    return error_set(error, "FLAC cannot hold float samples; use --format pcm24, or a WAV");
  if (format->kind == SOUND_OPUS && format->rate != 48000 && format->rate != 24000)
    return error_set(error, "Opus needs a --rate of 48000 or 24000, not %d", format->rate);
  if (format->kind == SOUND_AIFF && most_bytes(format) > INT32_MAX)
    return error_set(error, "an AIFF cannot be larger than 2 GiB; use WAV or FLAC");
  return true;
}
