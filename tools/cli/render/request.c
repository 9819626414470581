#include "tools/cli/render/request.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "files/output_file.h"
#include "files/param_lookup.h"
#include "tools/cli/render/note.h"
#include "tools/cli/render/sequencer.h"
#include "tools/readers/number.h"

enum { DEFAULT_RATE = 48000, DEFAULT_VELOCITY = 100, DEFAULT_NOTE = 57, MAX_TEMPO = 1000 };

const Option render_options[RENDER_OPTION_COUNT] = {
    [RENDER_OUTPUT] =
        {"output", "FILE",
         "A .wav, .flac, .aiff, .ogg or .opus file,\nor - for a WAV on standard output"},
    [RENDER_PRESET] = {"preset", "NAME|FILE",
                       "A factory preset, a patch file, a preset that a\n"
                       "host saved, or a file rendered earlier"},
    [RENDER_SET] = {"set", "SYMBOL=VALUE", "Sets a control, after the preset; repeats"},
    [RENDER_NOTE] = {"note", "NOTE", "60, C4, C#4 or Db4; repeats (default A3)"},
    [RENDER_VELOCITY] = {"velocity", "N", "Of those notes, 1 to 127 (default 100)"},
    [RENDER_MIDI] = {"midi", "FILE", "Plays a Standard MIDI File instead"},
    [RENDER_AUTOMATE] = {"automate", "FILE",
                         "A table with a time column in seconds, and a\ncolumn for each control"},
    [RENDER_TEMPO] = {"tempo", "BPM",
                      "For synced modulators, where no MIDI file gives\nthe tempo (default 120)"},
    [RENDER_DURATION] = {"duration", "SECONDS",
                         "The exact length; without it, the sound rings out"},
    [RENDER_HOLD] = {"hold", "SECONDS",
                     "When the notes end (default 3/4 of the duration,\nor the MIDI file's end)"},
    [RENDER_RATE] = {"rate", "HZ", "8000 to 384000 (default 48000)"},
    [RENDER_FORMAT] = {"format", "pcm16|pcm24|float", "Default pcm24; pcm16 is dithered"},
    [RENDER_CV] = {"cv", "FILE", "Also writes the CV outputs, as a float WAV"},
    [RENDER_VARIATIONS] = {"variations", "N", "Renders N numbered takes with successive seeds"},
    [RENDER_JOBS] = {"jobs", "N", "How many at once (default one for each core)"}};

bool request_set_controls(const Call *call, Patch *patch, Error *error) {
  size_t place = 0;
  for (const char *text; (text = call_next(call, RENDER_SET, &place));)
    if (!patch_assign(patch, text, error)) return error_in_option(error, call, RENDER_SET);
  return true;
}

static bool read_notes(const Call *call, Take *take, Error *error) {
  size_t place = 0;
  for (const char *text; (text = call_next(call, RENDER_NOTE, &place));) {
    uint8_t note;
    if (!note_read(text, &note, error)) return error_in_option(error, call, RENDER_NOTE);
    if (!memchr(take->notes, note, (size_t)take->note_count))
      take->notes[take->note_count++] = note;
  }
  if (!take->note_count && !call->value[RENDER_MIDI])
    take->notes[take->note_count++] = DEFAULT_NOTE;
  static const RenderOption NOT_WITH_MIDI[] = {RENDER_NOTE, RENDER_VELOCITY, RENDER_TEMPO};
  for (size_t i = 0; i < sizeof NOT_WITH_MIDI / sizeof *NOT_WITH_MIDI; i++)
    if (call->value[RENDER_MIDI] && call->value[NOT_WITH_MIDI[i]])
      return error_set(error, "--%s cannot go with --midi, as the file gives that",
                       render_options[NOT_WITH_MIDI[i]].name);
  double velocity = DEFAULT_VELOCITY;
  if (!call_whole(call, RENDER_VELOCITY, 1, 127, &velocity, error)) return false;
  take->velocity = (uint8_t)velocity;
  return true;
}

static bool read_tempo(const Call *call, Take *take, Error *error) {
  if (call->value[RENDER_MIDI]) take->tempo = MIDI_DEFAULT_TEMPO;
  const char *text = call->value[RENDER_TEMPO];
  if (!text) return true;
  return (number_read_with(text, (NumberUnit[]){{"bpm", 1}, {NULL, 0}}, &take->tempo, error) &&
          ((take->tempo >= 1 && take->tempo <= MAX_TEMPO) ||
           error_set(error, "'%.40s' is outside 1 to %d", text, MAX_TEMPO))) ||
         error_in_option(error, call, RENDER_TEMPO);
}

static bool read_time(const Call *call, int option, double rate, double *seconds, Error *error) {
  const char *text = call->value[option];
  *seconds = NAN;
  if (!text) return true;
  return (number_read_seconds(text, seconds, error) &&
          (*seconds * rate >= 0.5 ||
           error_set(error, "'%.40s' is shorter than one sample", text))) ||
         error_in_option(error, call, option);
}

static bool check_paths(const Batch *batch, Error *error) {
  const char *audio = batch->audio_path, *cv = batch->cv_path;
  if (!audio) return error_set(error, "name the file to write with -o FILE");
  if (cv && sound_kind_of(cv) != SOUND_WAV)
    return error_set(error, "--cv: the name '%s' must end in .wav", cv);
  if (cv && output_same_place(audio, cv)) return error_set(error, "-o and --cv name the same file");
  const bool streamed = strcmp(audio, "-") == 0 || (cv && strcmp(cv, "-") == 0);
  if (streamed && batch->variations)
    return error_set(error, "--variations needs a file's name to number, not -");
  if (streamed && isatty(STDOUT_FILENO))
    return error_set(error, "standard output is a terminal; pipe it to a player or a file");
  return true;
}

bool request_read(const Call *call, Request *request, Error *error) {
  static const char *const FORMATS[] = {"pcm16", "pcm24", "float", NULL};
  *request = (Request){.batch = {.take.rate = DEFAULT_RATE,
                                 .audio_path = call->value[RENDER_OUTPUT],
                                 .cv_path = call->value[RENDER_CV]}};
  Batch *batch = &request->batch;
  Take *take = &batch->take;
  int samples = SAMPLES_PCM24;
  double variations = 0, threads = 0;
  if (!request_set_controls(call, &take->patch, error) || !read_notes(call, take, error) ||
      !read_tempo(call, take, error) ||
      !call_whole(call, RENDER_RATE, ENGINE_MIN_RATE, ENGINE_MAX_RATE, &take->rate, error) ||
      !read_time(call, RENDER_DURATION, take->rate, &request->duration, error) ||
      !read_time(call, RENDER_HOLD, take->rate, &request->hold, error) ||
      !call_choice(call, RENDER_FORMAT, FORMATS, &samples, error) ||
      !call_whole(call, RENDER_VARIATIONS, 1, MAX_VARIATIONS, &variations, error) ||
      !call_whole(call, RENDER_JOBS, 1, MAX_THREADS, &threads, error))
    return false;
  batch->variations = (int)variations;
  batch->threads = (int)threads;
  if (!check_paths(batch, error)) return false;
  const SoundKind kind = sound_kind_of(batch->audio_path);
  batch->format =
      (SoundFormat){.kind = kind,
                    .samples = sound_is_ogg(kind) ? SAMPLES_FLOAT : (SampleFormat)samples,
                    .channels = AUDIO_CHANNELS,
                    .rate = (int)take->rate};
  return true;
}

static void print_word(FILE *stream, const char *word) {
  static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:_-";
  const char *quote = word[strspn(word, PLAIN)] ? "'" : "";
  fputs(quote, stream);
  for (; *word; word++) {
    if (*word == '\'') fputs("'\\'", stream);
    fputc(iscntrl((unsigned char)*word) ? '?' : *word, stream);
  }
  fputs(quote, stream);
}

static void print_option(FILE *stream, int option, const char *value) {
  const char *slash = strrchr(value, '/');
  fprintf(stream, " --%s ", render_options[option].name);
  print_word(stream, slash ? slash + 1 : value);
}

char *request_options_line(const Call *call) {
  char *line = NULL;
  size_t size, place = 0;
  FILE *stream = open_memstream(&line, &size);
  if (!stream) return NULL;
  for (const char *note; (note = call_next(call, RENDER_NOTE, &place));)
    print_option(stream, RENDER_NOTE, note);
  for (int option = RENDER_VELOCITY; option <= RENDER_FORMAT; option++)
    if (call->value[option]) print_option(stream, option, call->value[option]);
  fclose(stream);
  return line;
}
