#include "core/engine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/control/cv_in.h"
#include "core/dsp/float_mode.h"
#include "core/kernel/select.h"
#include "core/output/cc_out.h"
#include "core/output/cv_out.h"
#include "core/output/limiter.h"
#include "core/output/scope.h"
#include "core/voice/allocator.h"

#define EXPRESSION_LAG_SECONDS 0.004f // hides the steps of 7-bit controllers
#define DEFAULT_TEMPO 120.0
#define FASTEST_TEMPO 1000.0
#define LATEST_BEAT 1e9

struct Engine {
  Context context;
  LanePool *pool;
  Allocator allocator;
  CvIn cv_in;
  CvOut cv_out;
  CcOut cc_out;
  Scope scope;
  Transport transport;
  Midi at_rest;  // has read only the messages that came while the transport stood still
  int into_tick; // frames
  uint32_t matrix_revision, hidden_faults;
  bool restart_due, trigger_due, watched;
};

static void clear(Engine *e, Clock clock, LanePool *pool, const Patch *ports) {
  memset(e, 0, sizeof *e);
  Context *context = &e->context;
  context->clock = clock;
  context->expression_lag = clock_lag(&clock, EXPRESSION_LAG_SECONDS);
  controls_init(&context->controls, &clock);
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    controls_set(&context->controls, id, ports->value[id]);
  midi_init(&context->midi, ports);
  e->at_rest = context->midi;
  e->pool = pool;
  pool_clear(pool);
  allocator_init(&e->allocator);
  e->transport.tempo = DEFAULT_TEMPO;
  e->restart_due = true;
  matrix_update(&context->matrix, &context->controls);
}

Engine *engine_create(double sample_rate) {
  if (!(sample_rate >= ENGINE_MIN_RATE && sample_rate <= ENGINE_MAX_RATE)) return NULL;
  const FloatMode callers = float_mode_enter();
  const Clock clock = clock_make(sample_rate);
  const Patch ports = patch_default();
  Engine *e = aligned_alloc(alignof(Engine), sizeof *e);
  LanePool *pool = e ? pool_create(kernel_select(), clock.rate, clock.top_speed) : NULL;
  if (pool) clear(e, clock, pool, &ports);
  float_mode_leave(callers);
  if (pool) return e;
  free(e);
  return NULL;
}

void engine_destroy(Engine *e) {
  if (e) pool_destroy(e->pool);
  free(e);
}

void engine_reset(Engine *e) {
  const FloatMode callers = float_mode_enter();
  const Patch ports = e->context.controls.port;
  const bool watched = e->watched;
  clear(e, e->context.clock, e->pool, &ports);
  e->watched = watched;
  float_mode_leave(callers);
}

void engine_set_param(Engine *e, ParamId id, float value) {
  Controls *controls = &e->context.controls;
  if (value == controls->port.value[id]) return;
  const FloatMode callers = float_mode_enter();
  if (controls_set(controls, id, value)) {
    midi_follow_port(&e->context.midi, id, controls->port.value[id]);
    if (id == PARAM_TRIGGER && controls->port.value[id] > 0) e->trigger_due = true;
  }
  float_mode_leave(callers);
}

void engine_set_patch(Engine *e, const Patch *patch) {
  for (ParamId id = 0; id < PARAM_COUNT; id++) engine_set_param(e, id, patch->value[id]);
}

void engine_midi(Engine *e, const uint8_t *bytes, size_t size) {
  const FloatMode callers = float_mode_enter();
  allocator_follow_controls(&e->allocator, &e->context, e->pool);
  if (!e->transport.rolling) midi_read(&e->at_rest, bytes, size);
  allocator_act(&e->allocator, &e->context, e->pool, midi_read(&e->context.midi, bytes, size));
  float_mode_leave(callers);
}

void engine_set_transport(Engine *e, Transport transport) {
  if (transport.tempo > 0 && isfinite(transport.tempo))
    e->transport.tempo = transport.tempo < FASTEST_TEMPO ? transport.tempo : FASTEST_TEMPO;
  const bool starts = transport.rolling && !e->transport.rolling;
  e->transport.rolling = transport.rolling;
  if (!starts || controls_choice(&e->context.controls, PARAM_RESTART) == RESTART_NEVER) return;
  e->transport.beat = fabs(transport.beat) < LATEST_BEAT ? transport.beat : 0;
  e->restart_due = true;
  allocator_restart(&e->allocator, &e->context, e->pool);
  // Wheels return to where they were last set while stopped, so one playback cannot colour the
  // next.
  for (int n = 0; n < MIDI_CHANNELS; n++)
    e->context.midi.channel[n].expression = e->at_rest.channel[n].expression;
}

// Resets all that the sound depends on, so that every export is the same whatever was played
// before.
static void restart(Engine *e) {
  Context *context = &e->context;
  pool_end_ramps(e->pool, e->into_tick == 0);
  e->into_tick = 0;
  controls_snap(&context->controls);
  modulators_start(&context->modulators, &context->controls, &context->clock, e->transport.beat);
  cc_out_restart(&e->cc_out);
  e->cv_in.pitch_peak = 0;
  e->cv_out = (CvOut){0};
  e->restart_due = false;
}

// With nothing sounding there is nothing to click, and a note should not start on a glide.
static void update_controls(Engine *e, bool at_tick) {
  Context *context = &e->context;
  if (!context->controls.settled && allocator_count(&e->allocator, VOICE_LIVE) == 0)
    controls_snap(&context->controls);
  else if (at_tick)
    controls_tick(&context->controls);
  if (e->matrix_revision == context->controls.revision) return;
  e->matrix_revision = context->controls.revision;
  matrix_update(&context->matrix, &context->controls);
}

static void tick(Engine *e, uint32_t frame) {
  Context *context = &e->context;
  pool_end_ramps(e->pool, true);
  modulators_tick(&context->modulators, &context->controls, &context->clock, e->transport.tempo);
  cc_out_tick(&e->cc_out, &context->controls, &context->clock, &context->modulators.sway, frame);
  if (!pool_is_empty(e->pool)) allocator_tick(&e->allocator, context, e->pool);
  e->cv_in.pitch_peak = 0;
}

// All that is due at `frame`, before it is rendered.
static void prepare(Engine *e, const EngineBuffers *buffers, uint32_t frame) {
  Context *context = &e->context;
  allocator_follow_controls(&e->allocator, context, e->pool);
  if (e->trigger_due || cv_in_triggers(&e->cv_in, buffers->cv_in, frame))
    allocator_trigger(&e->allocator, context, e->pool);
  e->trigger_due = false;
  if (e->restart_due) restart(e);
  if (e->into_tick > 0 && !e->allocator.any_due) return;

  context->cv = cv_in_sample(&e->cv_in, buffers->cv_in, frame);
  update_controls(e, e->into_tick == 0);
  if (e->into_tick == 0) tick(e, frame);
  if (!e->allocator.any_due) return;
  allocator_launch_due(&e->allocator, context, e->pool, context->clock.tick_frames - e->into_tick);
  if (allocator_newest(&e->allocator) == e->scope.voice) scope_forget(&e->scope);
}

static void write_channel(Engine *e, float *buffer, uint32_t start, const Stereo *audio,
                          int channel, int frames) {
  if (!buffer) return;
  if (!audio) memset(buffer + start, 0, (size_t)frames * sizeof *buffer);
  for (int n = 0; audio && n < frames; n++) {
    float sample = audio[n][channel];
    if (!(fabsf(sample) <= LIMITER_CLEAN_UP_TO)) {
      if (!isfinite(sample)) e->hidden_faults++;
      sample = limited(sample);
    }
    buffer[start + (uint32_t)n] = sample;
  }
}

static int render_span(Engine *e, const EngineBuffers *buffers, bool with_cv, uint32_t start,
                       int frames) {
  Context *context = &e->context;
  float pitch[SPAN_FRAMES];
  frames = cv_in_read(&e->cv_in, buffers->cv_in, start, frames, pitch);

  const bool follows = (with_cv || e->watched) && !pool_is_empty(e->pool);
  const Voice *followed = follows ? allocator_newest(&e->allocator) : NULL;
  const Lane *traced[TRACE_COUNT] = {followed ? &followed->oscillator.lane[0] : NULL,
                                     followed && e->watched ? &followed->oscillator.lane[1] : NULL};
  Stereo mix[SPAN_FRAMES];
  const Stereo *audio =
      pool_render(e->pool, frames, pitch, traced, mix) ? (const Stereo *)mix : NULL;
  write_channel(e, buffers->left, start, audio, 0, frames);
  write_channel(e, buffers->right, start, audio, 1, frames);
  if (with_cv)
    cv_out_render(&e->cv_out, context, e->pool, followed, e->into_tick, buffers->cv_out, start,
                  frames);
  if (e->watched) scope_record(&e->scope, context, e->pool, followed, pitch, audio, frames);
  return frames;
}

void engine_render(Engine *e, const EngineBuffers *buffers, uint32_t start, uint32_t count) {
  const FloatMode callers = float_mode_enter();
  bool with_cv = false;
  for (int n = 0; n < CV_OUT_COUNT; n++) with_cv |= buffers->cv_out[n] != NULL;
  while (count > 0) {
    prepare(e, buffers, start);
    const int to_tick = e->context.clock.tick_frames - e->into_tick;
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
  const Controls *controls = &e->context.controls;
  const bool drones = controls_choice(controls, PARAM_MODE) == MODE_DRONE &&
                      controls_choice(controls, PARAM_ENABLED);
  return !drones && !e->allocator.any_due && pool_is_silent(e->pool);
}

void engine_watch(Engine *e, bool watched) {
  if (watched && !e->watched) memset(&e->scope, 0, sizeof e->scope);
  e->watched = watched;
}

bool engine_take_snapshot(Engine *e, Snapshot *snapshot) {
  if (!e->watched) return false;
  const FloatMode callers = float_mode_enter();
  const bool taken = scope_take(&e->scope, &e->context, allocator_newest(&e->allocator),
                                allocator_count(&e->allocator, VOICE_LIVE), snapshot);
  float_mode_leave(callers);
  return taken;
}

uint32_t engine_rescues(const Engine *e) { return e->allocator.rescues; }

uint32_t engine_hidden_faults(const Engine *e) { return e->hidden_faults; }

const char *engine_kernel_name(void) { return kernel_select()->name; }
