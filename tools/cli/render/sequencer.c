#include "tools/cli/render/sequencer.h"

#include <math.h>

#include "core/dsp/maths.h"

enum {
  NOTE_OFF = 0x80,
  NOTE_ON = 0x90,
  CONTROLLER = 0xb0,
  SUSTAIN_PEDAL = 64,
  SOSTENUTO_PEDAL = 66,
  ALL_NOTES_OFF = 123,
  MIDI_CHANNELS = 16,
  SILENCE_CHECK_FRAMES = 256
};

static const double FADE_SECONDS = 0.01;

static int64_t earliest(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t next_multiple(int64_t frame, int64_t step) { return (frame / step + 1) * step; }

static void fetch_event(Sequencer *sequencer) {
  double seconds;
  sequencer->event_frame = midi_cursor_next(&sequencer->midi, &sequencer->event, &seconds)
                               ? llround(seconds * sequencer->take->rate)
                               : INT64_MAX;
}

bool sequencer_open(Sequencer *sequencer, const Take *take) {
  *sequencer = (Sequencer){.take = take, .engine = engine_create(take->rate)};
  if (!sequencer->engine || !midi_cursor_open(&sequencer->midi, take->midi)) return false;
  engine_set_patch(sequencer->engine, &take->patch);
  fetch_event(sequencer);
  return true;
}

void sequencer_close(Sequencer *sequencer) {
  midi_cursor_close(&sequencer->midi);
  if (sequencer->engine) engine_destroy(sequencer->engine);
}

// Returns the frame at which the lane next needs attention: on the grid, or at a point.
static int64_t follow_lane(Sequencer *sequencer, ParamId id) {
  const Take *take = sequencer->take;
  const Lane *lane = &take->automation->lanes[id];
  size_t *passed = &sequencer->passed[id];
  int64_t next = INT64_MAX;
  for (; *passed < lane->count; ++*passed) {
    const AutomationPoint *point = &lane->points[*passed];
    const int64_t frame = llround(point->seconds * take->rate);
    if (frame > sequencer->frame) {
      next = earliest(frame, next_multiple(sequencer->frame, AUTOMATION_FRAMES));
      break;
    }
    if (id != PARAM_TRIGGER) continue;
    engine_set_param(sequencer->engine, id, 0); // so that each 1 is a rising edge
    engine_set_param(sequencer->engine, id, point->value);
  }
  if (id != PARAM_TRIGGER)
    engine_set_param(
        sequencer->engine, id,
        automation_value(take->automation, id, *passed, (double)sequencer->frame / take->rate));
  return next;
}

static void follow_automation(Sequencer *sequencer) {
  sequencer->automation_frame = INT64_MAX;
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (sequencer->take->automation->lanes[id].count)
      sequencer->automation_frame =
          earliest(sequencer->automation_frame, follow_lane(sequencer, id));
}

static void send(Sequencer *sequencer, int status, uint8_t first, uint8_t second) {
  engine_midi(sequencer->engine, (uint8_t[]){(uint8_t)status, first, second}, 3);
}

static void set_tempo(Sequencer *sequencer, double tempo) {
  engine_set_transport(sequencer->engine, (Transport){.rolling = true, .tempo = tempo});
}

static void begin(Sequencer *sequencer) {
  const Take *take = sequencer->take;
  if (take->tempo > 0) set_tempo(sequencer, take->tempo);
  for (int i = 0; i < take->note_count; i++)
    send(sequencer, NOTE_ON, take->notes[i], take->velocity);
}

static void release_keys(Sequencer *sequencer) {
  const Take *take = sequencer->take;
  for (int i = 0; i < take->note_count; i++) send(sequencer, NOTE_OFF, take->notes[i], 0);
  // A file may end, or be cut off, with keys or pedals down.
  for (int channel = 0; take->midi->track_count && channel < MIDI_CHANNELS; channel++) {
    send(sequencer, CONTROLLER + channel, SUSTAIN_PEDAL, 0);
    send(sequencer, CONTROLLER + channel, SOSTENUTO_PEDAL, 0);
    send(sequencer, CONTROLLER + channel, ALL_NOTES_OFF, 0);
  }
  sequencer->event_frame = INT64_MAX;
}

// Applies what is due at this frame, and returns the next frame at which anything is.
static int64_t apply_events(Sequencer *sequencer) {
  const int64_t now = sequencer->frame, hold = sequencer->take->hold_frames;
  if (now == sequencer->automation_frame) follow_automation(sequencer);
  if (now == 0) begin(sequencer);
  for (; sequencer->event_frame <= now; fetch_event(sequencer)) {
    const MidiEvent *event = &sequencer->event;
    const bool too_late = now == hold && midi_is_note_on(event);
    if (event->kind == MIDI_EVENT_CHANNEL && !too_late)
      engine_midi(sequencer->engine, event->bytes, event->size);
    if (event->kind == MIDI_EVENT_TEMPO) set_tempo(sequencer, 60e6 / event->microseconds);
  }
  if (now == hold) release_keys(sequencer);
  return earliest(earliest(sequencer->automation_frame, sequencer->event_frame),
                  now < hold ? hold : next_multiple(now, SILENCE_CHECK_FRAMES));
}

static bool has_ended(const Sequencer *sequencer) {
  const Take *take = sequencer->take;
  return sequencer->frame == take->frames ||
         (take->rings_out && sequencer->frame > take->hold_frames &&
          engine_is_silent(sequencer->engine));
}

static void fade_end(const Take *take, Block *block, int64_t first, int64_t count) {
  const int64_t length = llround(FADE_SECONDS * take->rate), start = take->frames - length;
  for (int64_t i = start > first ? start - first : 0; i < count; i++) {
    const float gain = smoothstep((float)(take->frames - 1 - first - i) / (float)length);
    for (int channel = 0; channel < AUDIO_CHANNELS; channel++) block->audio[channel][i] *= gain;
  }
}

size_t sequencer_render(Sequencer *sequencer, Block *block, bool with_cv) {
  EngineBuffers buffers = {.left = block->audio[0], .right = block->audio[1]};
  for (int i = 0; with_cv && i < CV_OUT_COUNT; i++) buffers.cv_out[i] = block->cv[i];
  const int64_t first = sequencer->frame,
                end = earliest(first + BLOCK_FRAMES, sequencer->take->frames);
  while (sequencer->frame < end && !has_ended(sequencer)) {
    const int64_t until = earliest(apply_events(sequencer), end);
    engine_render(sequencer->engine, &buffers, (uint32_t)(sequencer->frame - first),
                  (uint32_t)(until - sequencer->frame));
    sequencer->frame = until;
  }
  fade_end(sequencer->take, block, first, sequencer->frame - first);
  return (size_t)(sequencer->frame - first);
}
