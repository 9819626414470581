#include "core/voice/voice.h"

#include <math.h>

#include "core/dsp/random.h"

#define FADE_SECONDS 0.005f
#define STRIKE_SECONDS 0.005f

static bool is_drone(const Voice *voice) { return voice->note.channel == NO_CHANNEL; }

// A released MPE note keeps what it had: its channel may already belong to another.
static Expression expression_now(Voice *voice, const Midi *midi) {
  const int channel = is_drone(voice) ? 0 : voice->note.channel,
            master = midi_master(midi, channel);
  if (master == NO_CHANNEL || voice->key_down || voice->life == VOICE_DUE)
    voice->own = midi->channel[channel].expression;
  Expression e = voice->own;
  e.pressure = maxf(e.pressure, voice->key_pressure);
  e.bend *= master == NO_CHANNEL ? midi->bend_range : midi->member_bend_range;
  if (master == NO_CHANNEL) return e;
  const Expression *zone = &midi->channel[master].expression;
  return (Expression){e.bend + zone->bend * midi->bend_range, maxf(e.pressure, zone->pressure),
                      maxf(e.slide, zone->slide), maxf(e.wheel, zone->wheel)};
}

static void approach(float *value, float goal, float lag) {
  *value = fabsf(goal - *value) < 1e-4f ? goal : mixf(*value, goal, lag);
}

static void follow_player(Voice *voice, const Context *context, float seconds) {
  VoiceSources *own = &voice->sources;
  const Expression goal = expression_now(voice, &context->midi);
  approach(&own->expression.bend, goal.bend, context->expression_lag);
  approach(&own->expression.pressure, goal.pressure, context->expression_lag);
  approach(&own->expression.slide, goal.slide, context->expression_lag);
  approach(&own->expression.wheel, goal.wheel, context->expression_lag);
  const float reach = voice->glide_speed * seconds, key = (float)voice->note.number;
  own->key = reach > 0 ? clampf(key, own->key - reach, own->key + reach) : key;
}

// Times take effect at once. Only the sustain is a level, and so is smoothed.
static void advance_envelopes(Voice *voice, const Controls *controls, float seconds) {
  const float *time = controls->port.value, *level = controls->now.value;
  envelope_advance(
      &voice->sources.amp,
      (Adsr){time[PARAM_ATTACK], time[PARAM_DECAY], level[PARAM_SUSTAIN], time[PARAM_RELEASE]},
      seconds);
  envelope_advance(&voice->sources.mod,
                   (Adsr){time[PARAM_MOD_ATTACK], time[PARAM_MOD_DECAY], level[PARAM_MOD_SUSTAIN],
                          time[PARAM_MOD_RELEASE]},
                   seconds);
  if (voice->bloom < 1)
    voice->bloom = minf(1, voice->bloom + seconds / maxf(time[PARAM_TWIN_BLOOM], 0.01f));
}

// Moves the voice's own modulation on by `frames`, and returns what the oscillator should then be.
static OscillatorInputs advance(Voice *voice, const Context *context, int frames) {
  const float seconds = (float)frames * context->clock.frame_seconds;
  advance_envelopes(voice, &context->controls, seconds);
  follow_player(voice, context, seconds);
  const VoiceSources *own = &voice->sources;
  return (OscillatorInputs){.offsets = matrix_sum(&context->matrix, own, &context->modulators),
                            .bend = own->expression.bend,
                            .from_a4 = is_drone(voice) ? 0 : own->key - 69,
                            .filter_envelope = own->mod.level,
                            .bloom = voice->bloom,
                            .level = own->amp.level};
}

void voice_launch(Voice *voice, const Context *context, LanePool *pool, uint32_t count,
                  int frames) {
  const uint32_t seed = (uint32_t)controls_choice(&context->controls, PARAM_SEED);
  voice->sources.velocity = voice->note.velocity;
  voice->sources.random = random_value(seed, STREAM_SOURCE, count);
  voice->sources.expression = expression_now(voice, &context->midi);
  voice->life = VOICE_LIVE;
  const OscillatorInputs inputs = advance(voice, context, frames);
  const Launch launch = {
      .is_drone = is_drone(voice), .velocity = voice->note.velocity, .seed = seed, .count = count};
  oscillator_launch(&voice->oscillator, &launch, &inputs, context, pool, frames);
}

static void fade_further(Voice *voice, const Clock *clock, LanePool *pool) {
  const float length = FADE_SECONDS * clock->rate;
  const float before = smoothstep((float)voice->fade_left / length);
  voice->fade_left -= clock->tick_frames;
  const float ratio = smoothstep((float)voice->fade_left / length) / before;
  oscillator_fade(&voice->oscillator, pool, ratio, clock->tick_frames);
}

// Drum pads send notes of no length at all, and those must still strike.
static bool is_about_to_peak(const Envelope *amp, const Controls *controls) {
  return amp->stage == STAGE_ATTACK &&
         (1 - amp->progress) * controls->port.value[PARAM_ATTACK] <= STRIKE_SECONDS;
}

void voice_tick(Voice *voice, const Context *context, LanePool *pool) {
  VoiceSources *own = &voice->sources;
  if (voice->life == VOICE_FADING ? voice->fade_left <= 0 : own->amp.stage == STAGE_DONE) {
    voice_free(voice, pool);
  } else if (voice->life == VOICE_FADING) {
    fade_further(voice, &context->clock, pool);
  } else {
    if (voice->released && !is_about_to_peak(&own->amp, &context->controls)) {
      envelope_release(&own->amp);
      envelope_release(&own->mod);
    }
    const int frames = context->clock.tick_frames;
    const OscillatorInputs inputs = advance(voice, context, frames);
    oscillator_update(&voice->oscillator, &inputs, context, pool, frames);
  }
}

void voice_glide(Voice *voice, const Context *context, float from_key) {
  const float seconds = context->controls.port.value[PARAM_GLIDE];
  voice->sources.key = from_key;
  voice->glide_speed = seconds > 1e-4f ? fabsf((float)voice->note.number - from_key) / seconds : 0;
}

void voice_fade(Voice *voice, const Context *context) {
  if (voice->life == VOICE_DUE) voice->life = VOICE_FREE;
  if (voice->life != VOICE_LIVE) return;
  voice->life = VOICE_FADING;
  voice->fade_left = (int)(FADE_SECONDS * context->clock.rate);
}

void voice_free(Voice *voice, LanePool *pool) {
  oscillator_stop(&voice->oscillator, pool);
  voice->life = VOICE_FREE;
}
