// `swipple render`: from the options and the input files to a Batch.
#include <math.h>
#include <stdlib.h>

#include "files/input_file.h"
#include "tools/cli/commands.h"
#include "tools/cli/render/request.h"
#include "tools/cli/render/take_record.h"

static const double DEFAULT_SECONDS = 4, HOLD_SHARE = 0.75, MAX_RING_SECONDS = 60;
// With less scatter than the first, some takes are within half a decibel in every band.
static const float FAINT_SCATTER = 0.25f, VARIATION_SCATTER = 0.5f;

typedef struct {
  PatchFile preset;
  Bytes midi_bytes;
  MidiFile midi;
  Automation automation;
} Inputs;

static bool read_midi(const char *path, Inputs *inputs, Error *error) {
  Bytes *bytes = &inputs->midi_bytes;
  return input_read(path, bytes, error) &&
         (midi_file_parse(bytes->data, bytes->size, &inputs->midi, error) ||
          error_in(error, "%s", path));
}

static bool read_inputs(const Call *call, Inputs *inputs, Take *take, Error *error) {
  const char *preset = call->value[RENDER_PRESET], *midi = call->value[RENDER_MIDI],
             *table = call->value[RENDER_AUTOMATE];
  take->midi = &inputs->midi;
  take->automation = &inputs->automation;
  take->patch = patch_default();
  if (preset) {
    if (!preset_or_take_read(preset, &inputs->preset, error)) return false;
    patch_file_apply(&inputs->preset, &take->patch);
  }
  return request_set_controls(call, &take->patch, error) &&
         (!midi || read_midi(midi, inputs, error)) &&
         (!table || automation_read(table, &inputs->automation, error));
}

static bool ends_as_drone(const Take *take) {
  const Lane *lane = &take->automation->lanes[PARAM_MODE];
  return (lane->count ? lane->points[lane->count - 1].value : take->patch.value[PARAM_MODE]) ==
         MODE_DRONE;
}

static void set_lengths(Request *request) {
  Take *take = &request->batch.take;
  const bool drone = ends_as_drone(take), timed = !isnan(request->duration);
  const double table_seconds = take->automation->seconds;
  double hold = request->hold;
  if (isnan(hold)) {
    if (take->midi->track_count)
      hold = drone ? fmax(take->midi->seconds, table_seconds) : take->midi->seconds;
    else if (timed)
      hold = HOLD_SHARE * request->duration;
    else if (table_seconds > 0)
      hold = table_seconds;
    else
      hold = drone ? DEFAULT_SECONDS : HOLD_SHARE * DEFAULT_SECONDS;
  }
  take->rings_out = !timed && !drone;
  take->hold_frames = llround(hold * take->rate);
  const double seconds = timed ? request->duration : hold + (drone ? 0 : MAX_RING_SECONDS);
  take->frames = llround(fmax(seconds * take->rate, 1));
  request->batch.format.frames = take->frames;
  request->batch.format.exact = !take->rings_out;
}

static bool prepare_variations(Take *take, const PatchFile *preset, Error *error) {
  const Lane *lanes = take->automation->lanes;
  if (lanes[PARAM_SEED].count || lanes[PARAM_SCATTER].count)
    return error_set(error, "--variations sets seed and scatter, so they cannot be automated");
  float *scatter = &take->patch.value[PARAM_SCATTER];
  const bool chosen = *scatter > 0 && *scatter != preset->patch.value[PARAM_SCATTER]; // by --set
  if (chosen || *scatter >= FAINT_SCATTER) return true;
  fprintf(stderr, "swipple: scatter is raised from %g to %g, so that the takes differ\n", *scatter,
          VARIATION_SCATTER);
  *scatter = VARIATION_SCATTER;
  return true;
}

static void warn_of_surprises(const Call *call, const Batch *batch) {
  const Take *take = &batch->take;
  const MidiFile *midi = take->midi;
  const bool drone = ends_as_drone(take) && !take->automation->lanes[PARAM_MODE].count;
  if (drone && (call->value[RENDER_NOTE] || midi->notes))
    fputs("swipple: a drone ignores notes; set its frequency, or set mode=poly\n", stderr);
  if (!drone && midi->track_count && !midi->notes)
    fputs("swipple: the MIDI file holds no notes\n", stderr);
  if (midi->track_count < midi->promised_tracks)
    fprintf(stderr, "swipple: the MIDI file holds only %zu of its %zu tracks\n", midi->track_count,
            midi->promised_tracks);
  if (call->value[RENDER_FORMAT] && sound_is_ogg(batch->format.kind))
    fputs("swipple: --format has no effect on Vorbis or Opus\n", stderr);
}

static Status render_request(const Call *call, Request *request, const PatchFile *preset,
                             Error *error) {
  Batch *batch = &request->batch;
  set_lengths(request);
  if (!sound_format_check(&batch->format, error)) {
    error_in(error, "%s", batch->audio_path);
    return STATUS_WRONG_CALL;
  }
  if (batch->variations && !prepare_variations(&batch->take, preset, error))
    return STATUS_WRONG_CALL;
  warn_of_surprises(call, batch);
  char *options = request_options_line(call);
  batch->name = preset->name;
  batch->options = options;
  const bool done = options ? batch_render(batch, error) : error_no_memory(error);
  free(options);
  return done ? STATUS_DONE : STATUS_FAILED;
}

static Status run(const Call *call, Error *error) {
  Request request;
  if (!request_read(call, &request, error)) return STATUS_WRONG_CALL;
  Inputs inputs = {0};
  const Status status = read_inputs(call, &inputs, &request.batch.take, error)
                            ? render_request(call, &request, &inputs.preset, error)
                            : STATUS_FAILED;
  automation_free(&inputs.automation);
  midi_file_free(&inputs.midi);
  free(inputs.midi_bytes.data);
  return status;
}

const Command render_command = {
    .name = "render",
    .summary = "Render notes, a MIDI file or the drone to a sound file",
    .usage = "-o FILE [OPTION]...",
    .examples =
        "  swipple render --note C3 --note G3 --set chaos=0.6 --set gain=-6dB -o fifth.wav\n"
        "  swipple render --midi song.mid --automate moves.csv -o song.flac\n"
        "  swipple render --set drive=0 --duration 2 --variations 8 -o pluck.wav\n"
        "  swipple render --preset pluck-03.wav --note C2 -o lower.wav\n"
        "  swipple render --set mode=drone --duration 1:00 -o - | aplay\n",
    .options = render_options,
    .option_count = RENDER_OPTION_COUNT,
    .run = run};
