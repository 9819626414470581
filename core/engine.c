#include "core/engine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/control/cv_in.h"
#include "core/dsp/float_mode.h"
#include "core/output/cc_out.h"
#include "core/output/cv_out.h"
#include "core/output/scope.h"
#include "core/voice/allocator.h"

#define EXPRESSION_LAG_SECONDS 0.004f // hides the steps of 7-bit controllers
#define DEFAULT_TEMPO 120.0
#define FASTEST_TEMPO 1000.0
#define LATEST_BEAT 1e9
#define CLEAN_UP_TO 0.7079458f // -3 dBFS

struct Engine {
  Stage stage;
  Player player;
  CvIn cv_in;
  CvOut cv_out;
  CcOut cc_out;
  Scope scope;
  Transport transport;
  Midi at_rest;  // as the messages left it that came while the transport stood still
  int into_tick; // frames
  uint32_t matrix_revision;
  bool restart_due, trigger_due, watched;
};

static void clear(Engine *e, Clock clock, const Kernel *kernel, const Patch *ports) {
  memset(e, 0, sizeof *e);
  Stage *stage = &e->stage;
  stage->clock = clock;
  stage->expression_lag = clock_lag(&clock, EXPRESSION_LAG_SECONDS);
  controls_init(&stage->controls, &clock);
  for (ParamId id = 0; id < PARAM_COUNT; id++) controls_set(&stage->controls, id, ports->value[id]);
  midi_init(&stage->midi, ports);
  e->at_rest = stage->midi;
  rack_init(&stage->rack, kernel, clock.top_speed);
  player_init(&e->player);
  e->transport.tempo = DEFAULT_TEMPO;
  e->restart_due = true;
}

Engine *engine_create(double sample_rate) {
  if (!(sample_rate >= ENGINE_MIN_RATE && sample_rate <= ENGINE_MAX_RATE)) return NULL;
  Engine *e = aligned_alloc(alignof(Engine), sizeof *e);
  if (!e) return NULL;
  const FloatMode callers = float_mode_enter();
  const Patch ports = patch_default();
  clear(e, clock_make(sample_rate), kernel_select(), &ports);
  float_mode_leave(callers);
  return e;
}

void engine_destroy(Engine *e) { free(e); }

void engine_reset(Engine *e) {
  const FloatMode callers = float_mode_enter();
  const Patch ports = e->stage.controls.port;
  const bool watched = e->watched;
  clear(e, e->stage.clock, e->stage.rack.kernel, &ports);
  e->watched = watched;
  float_mode_leave(callers);
}

void engine_set_param(Engine *e, ParamId id, float value) {
  Controls *controls = &e->stage.controls;
  if (value == controls->port.value[id]) return;
  const FloatMode callers = float_mode_enter();
  if (controls_set(controls, id, value)) {
    e->stage.changes++;
    midi_follow_port(&e->stage.midi, id, controls->port.value[id]);
    if (id == PARAM_TRIGGER && controls->port.value[id] > 0) e->trigger_due = true;
  }
  float_mode_leave(callers);
}

void engine_set_patch(Engine *e, const Patch *patch) {
  for (ParamId id = 0; id < PARAM_COUNT; id++) engine_set_param(e, id, patch->value[id]);
}

void engine_midi(Engine *e, const uint8_t *bytes, size_t size) {
  const FloatMode callers = float_mode_enter();
  player_follow_controls(&e->player, &e->stage);
  e->stage.changes++;
  if (!e->transport.rolling) midi_read(&e->at_rest, bytes, size);
  player_act(&e->player, &e->stage, midi_read(&e->stage.midi, bytes, size));
  float_mode_leave(callers);
}

void engine_set_transport(Engine *e, Transport transport) {
  if (transport.tempo > 0 && isfinite(transport.tempo))
    e->transport.tempo = transport.tempo < FASTEST_TEMPO ? transport.tempo : FASTEST_TEMPO;
  const bool starts = transport.rolling && !e->transport.rolling;
  e->transport.rolling = transport.rolling;
  if (!starts || controls_choice(&e->stage.controls, PARAM_RESTART) == RESTART_NEVER) return;
  e->transport.beat = fabs(transport.beat) < LATEST_BEAT ? transport.beat : 0;
  e->restart_due = true;
  player_restart(&e->player, &e->stage);
  // Where the last take left a wheel must not colour this one, but a player's own setting stays.
  for (int n = 0; n < MIDI_CHANNELS; n++)
    e->stage.midi.channel[n].expression = e->at_rest.channel[n].expression;
  e->stage.changes++;
}

// Everything that a take depends on begins here, whatever came before.
static void restart(Engine *e) {
  Stage *stage = &e->stage;
  rack_end_lines(&stage->rack, e->into_tick == 0);
  e->into_tick = 0;
  controls_snap(&stage->controls);
  modulators_start(&stage->modulators, &stage->controls, &stage->clock, e->transport.beat);
  cc_out_restart(&e->cc_out);
  e->cv_in.pitch_peak = 0;
  e->cv_out = (CvOut){0};
  e->restart_due = false;
}

// With nothing sounding there is nothing to click, and a note should not start on a glide.
static void update_controls(Engine *e, bool at_tick) {
  Stage *stage = &e->stage;
  if (!stage->controls.settled && player_count(&e->player, VOICE_LIVE) == 0)
    controls_snap(&stage->controls);
  else if (at_tick)
    controls_tick(&stage->controls);
  if (e->matrix_revision == stage->controls.revision) return;
  e->matrix_revision = stage->controls.revision;
  matrix_update(&stage->matrix, &stage->controls);
  stage->changes++;
}

static void tick(Engine *e, uint32_t frame) {
  Stage *stage = &e->stage;
  rack_end_lines(&stage->rack, true);
  modulators_tick(&stage->modulators, &stage->controls, &stage->clock, e->transport.tempo);
  cc_out_tick(&e->cc_out, &stage->controls, &stage->clock, &stage->modulators.sway, frame);
  if (!rack_is_empty(&stage->rack)) player_tick(&e->player, stage);
  e->cv_in.pitch_peak = 0;
}

// All that is due at `frame`, before it is rendered.
static void prepare(Engine *e, const EngineBuffers *buffers, uint32_t frame) {
  Stage *stage = &e->stage;
  player_follow_controls(&e->player, stage);
  if (e->trigger_due || cv_in_triggers(&e->cv_in, buffers->cv_in, frame))
    player_trigger(&e->player, stage);
  e->trigger_due = false;
  if (e->restart_due) restart(e);
  if (e->into_tick > 0 && !e->player.any_due) return;

  cv_in_sample(&e->cv_in, buffers->cv_in, frame, stage);
  update_controls(e, e->into_tick == 0);
  if (e->into_tick == 0) tick(e, frame);
  if (!e->player.any_due) return;
  player_start_due(&e->player, stage, stage->clock.tick_frames - e->into_tick);
  if (player_newest(&e->player) == e->scope.voice) scope_forget(&e->scope);
}

// Exactly transparent up to -3 dBFS, and then a curve with no corner that never passes 1.
static float make_safe(float x) {
  if (fabsf(x) <= CLEAN_UP_TO) return x;
  if (isnan(x)) return 0;
  const float over = (fabsf(x) - CLEAN_UP_TO) / (1 - CLEAN_UP_TO);
  const float bent = over < 1e4f ? over / sqrtf(1 + over * over) : 1;
  return copysignf(minf(CLEAN_UP_TO + (1 - CLEAN_UP_TO) * bent, 1), x);
}

static void write_channel(float *buffer, uint32_t start, const Stereo *audio, int channel,
                          int frames) {
  if (!buffer) return;
  if (!audio) memset(buffer + start, 0, (size_t)frames * sizeof *buffer);
  for (int n = 0; audio && n < frames; n++)
    buffer[start + (uint32_t)n] = make_safe(audio[n][channel]);
}

static int render_span(Engine *e, const EngineBuffers *buffers, bool with_cv, uint32_t start,
                       int frames) {
  Stage *stage = &e->stage;
  float pitch[SPAN_FRAMES];
  frames = cv_in_read(&e->cv_in, buffers->cv_in, start, frames, pitch);

  const Voice *followed = NULL;
  if (!rack_is_empty(&stage->rack)) {
    if (with_cv || e->watched) followed = player_newest(&e->player);
    const Lane *traced[TRACE_COUNT] = {followed ? &followed->lane[0] : NULL,
                                       followed && e->watched ? &followed->lane[1] : NULL};
    rack_render(&stage->rack, frames, pitch, traced);
  }
  Stereo mix[SPAN_FRAMES];
  const Stereo *audio =
      decimator_read(&stage->rack.decimator, mix, frames) ? (const Stereo *)mix : NULL;
  write_channel(buffers->left, start, audio, 0, frames);
  write_channel(buffers->right, start, audio, 1, frames);
  if (with_cv)
    cv_out_render(&e->cv_out, stage, followed, e->into_tick, buffers->cv_out, start, frames);
  if (e->watched) scope_record(&e->scope, stage, followed, pitch, audio, frames);
  return frames;
}

void engine_render(Engine *e, const EngineBuffers *buffers, uint32_t start, uint32_t count) {
  const FloatMode callers = float_mode_enter();
  bool with_cv = false;
  for (int n = 0; n < CV_OUT_COUNT; n++) with_cv |= buffers->cv_out[n] != NULL;
  while (count > 0) {
    prepare(e, buffers, start);
    const int to_tick = e->stage.clock.tick_frames - e->into_tick;
    int frames = to_tick < SPAN_FRAMES ? to_tick : SPAN_FRAMES;
    if (count < (uint32_t)frames) frames = (int)count;
    frames = render_span(e, buffers, with_cv, start, frames);
    e->into_tick = frames < to_tick ? e->into_tick + frames : 0;
    start += (uint32_t)frames;
    count -= (uint32_t)frames;
  }
  float_mode_leave(callers);
}

const MidiOut *engine_take_midi(Engine *e, size_t *count) {
  *count = e->cc_out.queued;
  e->cc_out.queued = 0;
  return e->cc_out.queue;
}

bool engine_is_silent(const Engine *e) {
  const Controls *controls = &e->stage.controls;
  const bool drones = controls_choice(controls, PARAM_MODE) == MODE_DRONE &&
                      controls_choice(controls, PARAM_ENABLED);
  return !drones && !e->player.any_due && rack_is_empty(&e->stage.rack) &&
         decimator_is_silent(&e->stage.rack.decimator);
}

void engine_watch(Engine *e, bool watched) {
  if (watched && !e->watched) memset(&e->scope, 0, sizeof e->scope);
  e->watched = watched;
}

bool engine_take_snapshot(Engine *e, Snapshot *frame) {
  if (!e->watched) return false;
  const FloatMode callers = float_mode_enter();
  const bool taken = scope_take(&e->scope, &e->stage, player_newest(&e->player),
                                player_count(&e->player, VOICE_LIVE), frame);
  float_mode_leave(callers);
  return taken;
}

uint32_t engine_rescues(const Engine *e) { return e->player.rescues; }

const char *engine_kernel_name(void) { return kernel_select()->name; }
