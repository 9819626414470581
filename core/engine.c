#include "core/engine.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/control/cv_in.h"
#include "core/dsp/float_mode.h"
#include "core/effects/effects.h"
#include "core/kernel/select.h"
#include "core/output/cc_out.h"
#include "core/output/cv_out.h"
#include "core/output/limiter.h"
#include "core/output/scope.h"
#include "core/output/wet_dry.h"
#include "core/router.h"

#define EXPRESSION_LAG_SECONDS 0.004f // hides the steps of 7-bit controllers

struct Engine {
  Context context;
  Allocator allocator;
  CvIn cv_in;
  CvOut cv_out;
  CcOut cc_out;
  Scope scope;
  WetDry wet_dry;
  int into_tick; // frames
  uint32_t matrix_revision, hidden_faults;
  bool restart_due, trigger_due, routing_due, silence_due, watched;
  // The rest outlives a reset.
  Router router; // the next instrument may still hold its notes
  LanePool *pool;
  Effects *effects;
};

static Voices voices_of(Engine *e) { return (Voices){&e->allocator, &e->context, e->pool}; }

static void update_matrices(Context *context) {
  matrix_update(&context->matrix, &context->controls, SCOPE_OSCILLATOR);
  matrix_update(&context->voice_matrix, &context->controls, SCOPE_VOICE);
  matrix_update(&context->shared_matrix, &context->controls, SCOPE_SHARED);
  context->sources_read =
      context->matrix.sources | context->voice_matrix.sources | context->shared_matrix.sources;
  if (context->shared_matrix.routes == 0) context->shared.started = false;
}

static bool is_effect(const Engine *e) { return variant_is_effect(e->context.variant); }

static void clear(Engine *e, VariantId variant, Clock clock, const Patch *ports,
                  const Tuning *scale) {
  memset(e, 0, offsetof(Engine, router));
  Context *context = &e->context;
  context->variant = variant;
  context->clock = clock;
  context->beat = beat_initial(clock.rate);
  context->expression_lag = clock_lag(&clock, EXPRESSION_LAG_SECONDS);
  controls_init(&context->controls, &clock);
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    controls_set(&context->controls, id, ports->value[id]);
  midi_init(&context->midi, ports);
  retuning_set_scale(&context->retuning, &context->midi, scale);
  pool_clear(e->pool);
  e->pool->renderer.shaking = is_effect(e) ? &context->audio_in.shaking : NULL;
  audio_in_restart(&context->audio_in);
  effects_reset(e->effects);
  allocator_init(&e->allocator);
  router_reset(&e->router);
  e->restart_due = e->routing_due = true;
  update_matrices(context);
}

Engine *engine_create(double sample_rate) { return engine_create_for(VARIANT_STEREO, sample_rate); }

Engine *engine_create_for(VariantId variant, double sample_rate) {
  if (!(sample_rate >= ENGINE_MIN_RATE && sample_rate <= ENGINE_MAX_RATE)) return NULL;
  const FloatMode callers = float_mode_enter();
  const Clock clock = clock_make(sample_rate);
  const Patch ports = variant_defaults(variant);
  Engine *e = aligned_alloc(alignof(Engine), sizeof *e);
  if (e) {
    memset(&e->router, 0, sizeof e->router);
    e->pool = pool_create(kernel_select(), clock.rate, clock.top_speed);
    e->effects = effects_create(clock.rate, clock.tick_frames);
  }
  const bool whole = e && e->pool && e->effects;
  const Tuning standard = tuning_standard();
  if (whole) clear(e, variant, clock, &ports, &standard);
  float_mode_leave(callers);
  if (whole) return e;
  engine_destroy(e);
  return NULL;
}

void engine_destroy(Engine *e) {
  if (!e) return;
  pool_destroy(e->pool);
  effects_destroy(e->effects);
  free(e);
}

void engine_reset(Engine *e) {
  const FloatMode callers = float_mode_enter();
  const Patch ports = e->context.controls.port;
  const bool watched = e->watched;
  const Retuning retuning = e->context.retuning;
  clear(e, e->context.variant, e->context.clock, &ports, &retuning.scale);
  if (retuning.has_master) engine_set_master_tuning(e, &retuning.master);
  e->watched = watched;
  float_mode_leave(callers);
}

void engine_set_param(Engine *e, ParamId id, float value) {
  Controls *controls = &e->context.controls;
  if (value == controls->port.value[id]) return;
  const FloatMode callers = float_mode_enter();
  if (controls_set(controls, id, value)) {
    const bool new_zones = midi_follow_port(&e->context.midi, id, controls->port.value[id]);
    for (int channel = 0; new_zones && channel < MIDI_CHANNELS; channel += PORT_CHANNELS)
      router_act(&e->router, voices_of(e), (Action){ACT_NEW_ZONES, {.channel = channel}});
    e->routing_due |= param_is_discrete(id);
    if (id == PARAM_TRIGGER && controls->port.value[id] > 0) e->trigger_due = true;
  }
  float_mode_leave(callers);
}

void engine_set_patch(Engine *e, const Patch *patch) {
  for (ParamId id = 0; id < PARAM_COUNT; id++) engine_set_param(e, id, patch->value[id]);
}

// Not at each engine_set_param, so that controls that are set together change together.
static void follow_routing(Engine *e) {
  if (e->routing_due) router_follow_controls(&e->router, voices_of(e));
  e->routing_due = false;
}

static void take_midi(Engine *e, int port, const uint8_t *bytes, size_t size, bool auditioned) {
  const FloatMode callers = float_mode_enter();
  Context *context = &e->context;
  follow_routing(e);
  if (size > 0 && bytes[0] == MIDI_SYSTEM) {
    retuning_read(&context->retuning, &context->midi, port, bytes, size);
  } else {
    Action action = midi_read(&context->midi, port, bytes, size, context->beat.rolling);
    action.note.auditioned = auditioned;
    router_act(&e->router, voices_of(e), action);
    e->silence_due |= action.kind == ACT_SOUND_OFF;
    e->routing_due = action.kind == ACT_NEW_ZONES; // they decide which channels are heard
  }
  float_mode_leave(callers);
}

bool engine_midi(Engine *e, const uint8_t *bytes, size_t size) {
  take_midi(e, 0, bytes, size, false);
  return router_passes(&e->router, bytes, size);
}

void engine_port_midi(Engine *e, int port, const uint8_t *bytes, size_t size) {
  take_midi(e, (int)((unsigned)port % ENGINE_MIDI_PORTS), bytes, size, false);
}

void engine_audition(Engine *e, const uint8_t *bytes, size_t size) {
  if (size < 2 || size > 3 || bytes[0] >= MIDI_SYSTEM) return;
  const uint8_t status = (uint8_t)((bytes[0] & 0xF0) | midi_main_channel(&e->context.midi));
  take_midi(e, 0, (uint8_t[]){status, bytes[1], bytes[size - 1]}, size, true);
}

void engine_set_controller(Engine *e, ModSource source, float value) {
  if (isnan(value)) return;
  midi_set_controller(&e->context.midi, source, clampf(value, 0, 1), e->context.beat.rolling);
}

void engine_set_tuning(Engine *e, const Tuning *tuning) {
  retuning_set_scale(&e->context.retuning, &e->context.midi, tuning);
}

void engine_set_master_tuning(Engine *e, const Tuning *tuning) {
  retuning_set_master(&e->context.retuning, &e->context.midi, tuning);
}

void engine_set_transport(Engine *e, Transport transport) {
  const FloatMode callers = float_mode_enter();
  Context *context = &e->context;
  if (context->beat.rolling && !transport.rolling) router_stop(&e->router, voices_of(e));
  if (beat_follow(&context->beat, transport)) {
    const bool restarts = controls_choice(&context->controls, PARAM_RESTART) != RESTART_NEVER;
    router_start(&e->router, voices_of(e), restarts);
    if (restarts) {
      e->restart_due = true;
      allocator_restart(&e->allocator, context, e->pool);
      midi_restart(&context->midi);
    }
  }
  float_mode_leave(callers);
}

// Ends the effects' tails. Voices that are fading out would ring on in them, and mark what follows.
// So unless a note plays on, they are rendered ahead, for a shorter fade, and freed.
static void clear_effects(Engine *e) {
  if (allocator_count(&e->allocator, VOICE_LIVE) > 0) {
    effects_clear(e->effects, NULL, e->into_tick);
    return;
  }
  float pitch[SPAN_FRAMES];
  for (int n = 0; n < SPAN_FRAMES; n++) pitch[n] = 1;
  const Lane *const untraced[TRACE_COUNT] = {NULL};
  Stereo last_sound[EFFECTS_MOST_FADE_FRAMES] = {{0}};
  pool_end_ramps(e->pool, e->into_tick == 0);
  for (int done = 0; done < effects_fade_frames(e->effects); done += EFFECTS_FADE_STEP) {
    interpolator_add_silence(&e->context.audio_in.shaking, EFFECTS_FADE_STEP);
    pool_render(e->pool, EFFECTS_FADE_STEP, pitch, untraced, last_sound + done);
  }
  effects_clear(e->effects, last_sound, e->into_tick);
  for (Voice *v = e->allocator.voice; v < e->allocator.voice + VOICE_POOL; v++)
    if (v->life == VOICE_FADING) voice_free(v, e->pool);
  pool_clear(e->pool);
}

// The bypass, and an All Sound Off that leaves no note, stop the tails too.
static void follow_silencing(Engine *e) {
  const bool asked = e->silence_due || !controls_choice(&e->context.controls, PARAM_ENABLED);
  e->silence_due = false;
  if (asked && effects_are_awake(e->effects) && allocator_count(&e->allocator, VOICE_LIVE) == 0)
    clear_effects(e);
}

static void set_effects(Engine *e) {
  const Context *context = &e->context;
  const Sway *sway = &context->modulators.sway;
  effects_set(e->effects, context_shared_patch(context),
              &(EffectCues){context->beat.tempo, context->beat.bar_length, sway->x, sway->y,
                            .mono = context->variant == VARIANT_FX_MONO});
}

static float wet_share(const Context *context) {
  return controls_choice(&context->controls, PARAM_ENABLED)
             ? context_shared_patch(context)->value[PARAM_MIX]
             : 0;
}

// The leveller hears each voice as loud as its envelope has it, and waits while none sounds.
static void follow_input(Engine *e) {
  Context *context = &e->context;
  float power = 0, presence = 0;
  for (const Voice *v = e->allocator.voice; v < e->allocator.voice + VOICE_POOL; v++) {
    if (v->life != VOICE_LIVE) continue;
    const float weight = v->oscillator.envelope * v->oscillator.envelope;
    power += weight * v->oscillator.wet_power;
    presence += weight;
  }
  presence = minf(presence, 1);
  if (presence > 0)
    leveller_tick(&context->leveller, &context->audio_in, power / presence, presence,
                  (float)context->clock.tick_frames * context->clock.frame_seconds);
  const float *shared = context_shared_patch(context)->value;
  audio_in_tick(&context->audio_in, &context->clock, shared[PARAM_SHAKE],
                shared[PARAM_SHAKE_STEADY]);
  context->modulators.input = audio_in_level(&context->audio_in);
  wet_dry_tick(&e->wet_dry, &context->clock, wet_share(context), false);
}

// Resets all that the sound depends on, so that every export is the same whatever was played
// before.
static void restart(Engine *e) {
  Context *context = &e->context;
  if (effects_are_awake(e->effects) || effects_are_on(&context->controls.port)) clear_effects(e);
  pool_end_ramps(e->pool, e->into_tick == 0);
  e->into_tick = 0;
  controls_snap(&context->controls);
  context->shared = (SharedTargets){0};
  modulators_start(&context->modulators, &context->controls.now, &context->clock, &context->beat);
  audio_in_restart(&context->audio_in);
  context->leveller = LEVELLER_START;
  wet_dry_tick(&e->wet_dry, &context->clock, wet_share(context), true);
  cc_out_restart(&e->cc_out);
  e->cv_in.pitch_peak = 0;
  e->cv_out = (CvOut){0};
  e->restart_due = false;
}

// With nothing sounding there is nothing to click, and a note should not start on a glide. The
// effects smooth their own settings, so their tails hear no snap.
static void update_controls(Engine *e, bool at_tick) {
  Context *context = &e->context;
  if (!context->controls.settled && allocator_count(&e->allocator, VOICE_LIVE) == 0)
    controls_snap(&context->controls);
  else if (at_tick)
    controls_tick(&context->controls);
  if (e->matrix_revision == context->controls.revision) return;
  e->matrix_revision = context->controls.revision;
  update_matrices(context);
}

static void modulate_shared_targets(Engine *e) {
  Context *context = &e->context;
  const Voice *newest = allocator_newest(&e->allocator);
  const int channel = midi_main_channel(&context->midi);
  shared_targets_tick(&context->shared, &context->shared_matrix, &context->controls,
                      &context->modulators,
                      newest && newest->life == VOICE_LIVE ? &newest->sources : NULL,
                      midi_expression(&context->midi, channel), context->expression_lag);
}

static void tick(Engine *e) {
  Context *context = &e->context;
  pool_end_ramps(e->pool, true);
  router_tick(&e->router, voices_of(e));
  if (context->shared_matrix.routes > 0) modulate_shared_targets(e);
  modulators_tick(&context->modulators, context_shared_patch(context), &context->clock,
                  &context->beat);
  cc_out_tick(&e->cc_out, &context->controls, &context->clock, &context->modulators.sway,
              &e->router.out);
  set_effects(e);
  if (is_effect(e)) follow_input(e);
  if (!pool_is_empty(e->pool)) allocator_tick(&e->allocator, context, e->pool);
  e->cv_in.pitch_peak = 0;
}

static void read_inputs(Engine *e, const EngineBuffers *buffers, uint32_t frame) {
  e->context.cv = cv_in_sample(&e->cv_in, buffers->cv_in, frame);
  update_controls(e, e->into_tick == 0);
}

static const float *right_input(const Engine *e, const EngineBuffers *buffers) {
  return buffers->in[e->context.variant == VARIANT_FX_MONO ? 0 : 1];
}

static void wake_if_shaken(Engine *e, const EngineBuffers *buffers, uint32_t frame, int to_tick) {
  if (!audio_in_wakes(&e->context.audio_in, (AudioBuffers){buffers->in[0], right_input(e, buffers)},
                      frame))
    return;
  for (Voice *v = e->allocator.voice; v < e->allocator.voice + VOICE_POOL; v++)
    if (v->life == VOICE_LIVE) oscillator_wake(&v->oscillator, e->pool, to_tick);
}

// Does all that is due at `frame`, and returns how many frames may then be rendered in one span.
static int prepare(Engine *e, const EngineBuffers *buffers, uint32_t frame) {
  Context *context = &e->context;
  e->router.out.frame = frame;
  follow_routing(e);
  if (e->trigger_due || cv_in_triggers(&e->cv_in, buffers->cv_in, frame))
    allocator_trigger(&e->allocator, context, e->pool);
  e->trigger_due = false;
  if (e->restart_due) restart(e);
  follow_silencing(e);
  if (e->into_tick == 0) {
    read_inputs(e, buffers, frame);
    tick(e);
  }
  const int to_tick = context->clock.tick_frames - e->into_tick;
  int64_t frames = arpeggiator_is_idle(&e->router.arp)
                       ? SPAN_FRAMES
                       : router_arpeggiate(&e->router, voices_of(e));
  if (e->allocator.any_due) {
    if (e->into_tick > 0) {
      read_inputs(e, buffers, frame);
      set_effects(e);
    }
    allocator_launch_due(&e->allocator, context, e->pool, to_tick);
    if (allocator_newest(&e->allocator) == e->scope.voice) scope_forget(&e->scope);
  }
  if (is_effect(e)) wake_if_shaken(e, buffers, frame, to_tick);
  if (frames > SPAN_FRAMES) frames = SPAN_FRAMES;
  return frames < to_tick ? (int)frames : to_tick;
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

// Takes the voices' sound through the effects, and adds the dry sound.
static void finish_effect(Engine *e, const EngineBuffers *buffers, uint32_t start, Stereo *mix,
                          bool voiced, int frames) {
  const Context *context = &e->context;
  for (int n = 0; voiced && context->variant == VARIANT_FX_MONO && n < frames; n++)
    mix[n][0] = mix[n][1] = (mix[n][0] + mix[n][1]) / 2;
  const bool has_wet = effects_process(e->effects, mix, voiced, e->into_tick, frames);
  e->hidden_faults += wet_dry_mix(&e->wet_dry, &context->clock, e->into_tick, context->audio_in.dry,
                                  mix, has_wet, frames);
  float *const outputs[] = {buffers->left, buffers->right};
  for (int side = 0; side < 2; side++)
    for (int n = 0; outputs[side] && n < frames; n++)
      outputs[side][start + (uint32_t)n] = mix[n][side];
}

static int render_span(Engine *e, const EngineBuffers *buffers, bool with_cv, uint32_t start,
                       int frames) {
  Context *context = &e->context;
  float pitch[SPAN_FRAMES];
  frames = cv_in_read(&e->cv_in, buffers->cv_in, start, frames, pitch);
  if (is_effect(e))
    frames =
        audio_in_read(&context->audio_in, (AudioBuffers){buffers->in[0], right_input(e, buffers)},
                      &context->clock, e->into_tick, start, frames);

  const bool follows = (with_cv || e->watched) && !pool_is_empty(e->pool);
  const Voice *followed = follows ? allocator_newest(&e->allocator) : NULL;
  const Lane *traced[TRACE_COUNT] = {followed ? &followed->oscillator.lane[0] : NULL,
                                     followed && e->watched ? &followed->oscillator.lane[1] : NULL};
  Stereo mix[SPAN_FRAMES];
  const bool voiced = pool_render(e->pool, frames, pitch, traced, mix);
  const Stereo *audio = (const Stereo *)mix;
  if (is_effect(e)) {
    finish_effect(e, buffers, start, mix, voiced, frames);
  } else {
    if (!effects_process(e->effects, mix, voiced, e->into_tick, frames)) audio = NULL;
    write_channel(e, buffers->left, start, audio, 0, frames);
    write_channel(e, buffers->right, start, audio, 1, frames);
  }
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
    int frames = prepare(e, buffers, start);
    if (count < (uint32_t)frames) frames = (int)count;
    frames = render_span(e, buffers, with_cv, start, frames);
    e->into_tick += frames;
    if (e->into_tick == e->context.clock.tick_frames) e->into_tick = 0;
    e->context.beat.frames += frames;
    e->router.frame += frames;
    start += (uint32_t)frames;
    count -= (uint32_t)frames;
  }
  e->router.out.frame = 0;
  float_mode_leave(callers);
}

const MidiOut *engine_take_midi(Engine *e, size_t *count) {
  *count = e->router.out.count;
  e->router.out.count = 0;
  return e->router.out.message;
}

uint32_t engine_latency(const Engine *e) { return variant_latency(e->context.variant); }

// The effect's pendulums do not end. They come to rest.
static bool effect_is_silent(const Engine *e) {
  if (!audio_in_is_silent(&e->context.audio_in)) return false;
  if (e->wet_dry.from == 0 && e->wet_dry.mix.goal == 0 && !e->context.shared.started) return true;
  for (int n = 0; n < e->pool->lanes; n++)
    if (!e->pool->lane[n]->orders.asleep) return false;
  return !e->routing_due && !e->allocator.any_due &&
         decimator_is_silent(&e->pool->renderer.decimator) && effects_are_silent(e->effects);
}

bool engine_is_silent(const Engine *e) {
  if (is_effect(e)) return effect_is_silent(e);
  const Controls *controls = &e->context.controls;
  const bool drones = controls_choice(controls, PARAM_MODE) == MODE_DRONE &&
                      controls_choice(controls, PARAM_ENABLED);
  return !drones && arpeggiator_is_idle(&e->router.arp) && !e->allocator.any_due &&
         pool_is_silent(e->pool) && effects_are_silent(e->effects);
}

void engine_watch(Engine *e, bool watched) {
  if (watched && !e->watched) memset(&e->scope, 0, sizeof e->scope);
  e->watched = watched;
}

bool engine_take_snapshot(Engine *e, Snapshot *snapshot) {
  if (!e->watched) return false;
  const FloatMode callers = float_mode_enter();
  const bool taken =
      scope_take(&e->scope, &e->context, allocator_newest(&e->allocator),
                 allocator_count(&e->allocator, VOICE_LIVE), &e->router.played, snapshot);
  float_mode_leave(callers);
  return taken;
}

uint32_t engine_rescues(const Engine *e) { return e->allocator.rescues; }

uint32_t engine_hidden_faults(const Engine *e) { return e->hidden_faults; }

const char *engine_kernel_name(void) { return kernel_select()->name; }
