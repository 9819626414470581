#define _GNU_SOURCE // for sched_getaffinity
#include "tools/cli/render/batch.h"

#include <math.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/dsp/maths.h"
#include "tools/cli/interrupt.h"
#include "tools/cli/progress.h"
#include "tools/cli/render/sequencer.h"
#include "tools/cli/render/sound_file.h"
#include "tools/cli/render/take_record.h"

enum { AUDIO, CV, FILES_A_TAKE, NUMBER_ROOM = 16 };

typedef struct {
  OutputFile outputs[FILES_A_TAKE];
  int64_t frames;
  float peak;
} Result;

typedef struct {
  const Batch *batch;
  int takes;
  Result *results;
  Progress progress;
  atomic_int next_take;
  atomic_bool failed;
  Error *error; // written by the first thread to fail
} Work;

// What one thread needs for one take.
typedef struct {
  Take take;
  Sequencer sequencer;
  SoundFile files[FILES_A_TAKE];
  Block block;
  char *comment;
} Recording;

// "pad.wav" becomes "pad-07.wav". The caller frees it.
static char *numbered_path(const char *path, int index, int variations) {
  if (!variations) return strdup(path);
  const size_t room = strlen(path) + NUMBER_ROOM;
  char *numbered = malloc(room);
  const char *ending = strrchr(path, '.');
  const int width = variations < 100 ? 2 : variations < 1000 ? 3 : 4;
  if (numbered)
    snprintf(numbered, room, "%.*s-%0*d%s", (int)(ending - path), path, width, index + 1, ending);
  return numbered;
}

static bool open_file(Work *work, Recording *recording, int index, int which, Error *error) {
  const Batch *batch = work->batch;
  SoundFormat format = batch->format;
  if (which == CV) {
    format.kind = SOUND_WAV;
    format.samples = SAMPLES_FLOAT;
    format.channels = CV_OUT_COUNT;
  }
  char *path =
      numbered_path(which == CV ? batch->cv_path : batch->audio_path, index, batch->variations);
  if (!path) return error_no_memory(error);
  OutputFile *output = &work->results[index].outputs[which];
  const bool opened = output_open(output, path, error);
  free(path);
  return opened &&
         sound_file_open(&recording->files[which], output, &format, recording->comment, error);
}

static bool begin_take(Work *work, Recording *recording, int index, Error *error) {
  const Batch *batch = work->batch;
  recording->take = batch->take;
  float *seed = &recording->take.patch.value[PARAM_SEED];
  *seed = fmodf(*seed + (float)index, param_table[PARAM_SEED].max + 1);
  recording->comment = take_record_text(&recording->take.patch, batch->name, batch->options,
                                        index + 1, batch->variations);
  if (!recording->comment || !sequencer_open(&recording->sequencer, &recording->take))
    return error_no_memory(error);
  return open_file(work, recording, index, AUDIO, error) &&
         (!batch->cv_path || open_file(work, recording, index, CV, error));
}

// The ringing out is of unknown length, so the bar leaves it out.
static int64_t expected_frames(const Take *take) {
  return take->rings_out ? take->hold_frames + 1 : take->frames;
}

static bool play_take(Work *work, Recording *recording, Result *result, Error *error) {
  const bool with_cv = work->batch->cv_path != NULL;
  const Block *block = &recording->block;
  SoundFile *files = recording->files;
  for (size_t count;
       (count = sequencer_render(&recording->sequencer, &recording->block, with_cv));) {
    if (work->failed || !interrupt_check(error) ||
        !sound_file_write(&files[AUDIO], (const float *)block->audio, BLOCK_FRAMES, count, error) ||
        (with_cv &&
         !sound_file_write(&files[CV], (const float *)block->cv, BLOCK_FRAMES, count, error)))
      return false;
    float peak = result->peak;
    for (size_t i = 0; i < count; i++)
      peak = maxf(peak, maxf(fabsf(block->audio[0][i]), fabsf(block->audio[1][i])));
    result->peak = peak;
    if (result->frames < expected_frames(&recording->take))
      progress_add(&work->progress, (double)count);
    result->frames += (int64_t)count;
  }
  return sound_file_finish(&files[AUDIO], error) &&
         (!with_cv || sound_file_finish(&files[CV], error));
}

static bool render_take(Work *work, int index, Error *error) {
  Recording *recording = calloc(1, sizeof *recording);
  if (!recording) return error_no_memory(error);
  const bool done = begin_take(work, recording, index, error) &&
                    play_take(work, recording, &work->results[index], error);
  for (int which = 0; which < FILES_A_TAKE; which++) sound_file_abandon(&recording->files[which]);
  sequencer_close(&recording->sequencer);
  free(recording->comment);
  free(recording);
  return done;
}

static void *render_takes(void *handle) {
  Work *work = handle;
  for (int index = work->next_take++; index < work->takes && !work->failed;
       index = work->next_take++) {
    Error error = {""};
    if (!render_take(work, index, &error) && !atomic_exchange(&work->failed, true))
      *work->error = error;
  }
  return NULL;
}

static int core_count(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void render_on_threads(Work *work) {
  const int wanted = work->batch->threads ? work->batch->threads : core_count();
  pthread_t others[MAX_THREADS];
  int count = 0;
  while (count + 1 < wanted && count + 1 < work->takes && count + 1 < MAX_THREADS &&
         pthread_create(&others[count], NULL, render_takes, work) == 0)
    count++;
  render_takes(work);
  while (count) pthread_join(others[--count], NULL);
}

static void print_summary(const Work *work, double elapsed) {
  const Batch *batch = work->batch;
  double seconds = 0, peak = 0;
  for (int index = 0; index < work->takes; index++) {
    seconds += (double)work->results[index].frames / batch->take.rate;
    peak = fmax(peak, work->results[index].peak);
  }
  char *first = numbered_path(batch->audio_path, 0, batch->variations);
  fputs(first && strcmp(first, "-") != 0 ? first : "standard output", stderr);
  free(first);
  if (work->takes > 1) fprintf(stderr, " and %d more", work->takes - 1);
  fprintf(stderr, ": %.2f s, ", seconds);
  if (peak > 0)
    fprintf(stderr, "peak %.1f dBFS", 20 * log10(peak));
  else
    fputs("silent", stderr);
  fprintf(stderr, ", %.1f times real time\n", seconds / elapsed);
}

bool batch_render(const Batch *batch, Error *error) {
  Work work = {.batch = batch, .takes = batch->variations ? batch->variations : 1};
  work.error = error;
  work.results = calloc((size_t)work.takes, sizeof *work.results);
  if (!work.results) return error_no_memory(error);
  interrupt_catch();
  progress_start(&work.progress, (double)(expected_frames(&batch->take) * work.takes), true);
  render_on_threads(&work);
  const double elapsed = progress_finish(&work.progress);
  bool done = !work.failed && interrupt_check(error);
  for (int index = 0; index < work.takes; index++) {
    for (int which = 0; which < FILES_A_TAKE; which++) {
      OutputFile *output = &work.results[index].outputs[which];
      done = done && output_commit(output, error);
      output_discard(output);
    }
  }
  if (done) print_summary(&work, elapsed);
  free(work.results);
  return done;
}
