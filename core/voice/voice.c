#include "core/voice/voice.h"

#include <math.h>

#include "core/voice/oscillator.h"

#define FADE_SECONDS 0.005f
#define STRIKE_SECONDS 0.005f
#define SCATTER_SEMITONES 0.15f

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

// Returns whether it is there.
static bool approach(float *value, float goal, float lag) {
  *value = fabsf(goal - *value) < 1e-4f ? goal : mixf(*value, goal, lag);
  return *value == goal;
}

// Returns whether it has caught up.
static bool follow_player(Voice *voice, const Stage *stage, float seconds) {
  const Expression goal = expression_now(voice, &stage->midi);
  bool there = approach(&voice->smooth.bend, goal.bend, stage->expression_lag);
  there &= approach(&voice->smooth.pressure, goal.pressure, stage->expression_lag);
  there &= approach(&voice->smooth.slide, goal.slide, stage->expression_lag);
  there &= approach(&voice->smooth.wheel, goal.wheel, stage->expression_lag);
  const float reach = voice->glide_speed * seconds, key = (float)voice->note.number;
  voice->key = reach > 0 ? clampf(key, voice->key - reach, voice->key + reach) : key;
  return there && voice->key == key;
}

static Adsr adsr_at(const Controls *controls, ParamId attack) {
  const float *times = &controls->port.value[attack];
  return (Adsr){times[0], times[1], controls->now.value[attack + 2], times[3]};
}

static void advance_envelopes(Voice *voice, const Controls *controls, float seconds) {
  envelope_advance(&voice->amp, adsr_at(controls, PARAM_ATTACK), seconds);
  envelope_advance(&voice->mod, adsr_at(controls, PARAM_MOD_ATTACK), seconds);
  const float bloom = controls->port.value[PARAM_TWIN_BLOOM];
  if (voice->bloom < 1) voice->bloom = minf(1, voice->bloom + seconds / maxf(bloom, 0.01f));
}

static void read_sources(const Voice *voice, const Stage *stage, float source[SOURCE_COUNT]) {
  const Modulators *shared = &stage->modulators;
  source[SOURCE_NONE] = 0;
  source[SOURCE_AMP_ENVELOPE] = voice->amp.level;
  source[SOURCE_MOD_ENVELOPE] = voice->mod.level;
  source[SOURCE_VELOCITY] = voice->note.velocity;
  source[SOURCE_KEY] = clampf((voice->key - 60) / 48, -1, 1);
  source[SOURCE_WHEEL] = voice->smooth.wheel;
  source[SOURCE_PRESSURE] = voice->smooth.pressure;
  source[SOURCE_SLIDE] = voice->smooth.slide;
  source[SOURCE_RANDOM] = voice->draw[DRAW_SOURCE];
  source[SOURCE_LFO] = shared->lfo;
  source[SOURCE_SWAY_X] = shared->sway.x;
  source[SOURCE_SWAY_Y] = shared->sway.y;
  source[SOURCE_LFO_BY_WHEEL] = shared->lfo * voice->smooth.wheel;
  source[SOURCE_LFO_BY_PRESSURE] = shared->lfo * voice->smooth.pressure;
}

static void gather_inputs(const Voice *voice, const Stage *stage, VoiceInputs *in) {
  const float *p = stage->controls.now.value;
  float source[SOURCE_COUNT];
  read_sources(voice, stage, source);
  matrix_sum(&stage->matrix, source, in->offset);
  in->revision = stage->controls.revision;
  in->semitones = 12 * p[PARAM_OCTAVE] + p[PARAM_SEMITONE] + p[PARAM_FINE] / 100 +
                  voice->smooth.bend + in->offset[TARGET_PITCH] +
                  SCATTER_SEMITONES * p[PARAM_SCATTER] * voice->draw[DRAW_PITCH] +
                  (is_drone(voice) ? 0 : voice->key - 69);
  const bool filtered = stage->controls.filter[FILTER_OFF].now < 1;
  in->filter_octaves = filtered ? p[PARAM_FILTER_ENV] * voice->mod.level : 0;
  // The detune comes in with the twin, so a twin that is not heard leaves the note in tune.
  const float twin = clampf(8 * (p[PARAM_TWIN] + in->offset[TARGET_TWIN]), 0, 1);
  in->detune = p[PARAM_TWIN_DETUNE] * twin * voice->bloom;
  in->cv_pitch = stage->cv_pitch;
  in->cv_pitch_peak = stage->cv_pitch_peak;
  in->cv_damping = stage->cv_damping;
  in->cv_chaos = stage->cv_chaos;
}

// Whether anything that moves by itself reaches the coefficients.
static bool is_modulated(const Voice *voice, const Stage *stage) {
  const Controls *controls = &stage->controls;
  const bool sweeps = controls->filter[FILTER_OFF].now < 1 &&
                      controls->now.value[PARAM_FILTER_ENV] != 0 &&
                      voice->mod.stage != STAGE_SUSTAIN && voice->mod.stage != STAGE_DONE;
  return stage->matrix.count > 0 || sweeps || (voice->lanes == 2 && voice->bloom < 1);
}

static void advance(Voice *voice, Stage *stage, int frames) {
  const float seconds = (float)frames * stage->clock.frame_seconds;
  const float level_before = voice->amp.level;
  advance_envelopes(voice, &stage->controls, seconds);
  if (!voice->calm || voice->changes_seen != stage->changes) {
    const bool caught_up = follow_player(voice, stage, seconds);
    VoiceInputs inputs;
    gather_inputs(voice, stage, &inputs);
    const bool settled = sounding_update(voice, stage, &inputs, frames);
    voice->calm = caught_up && settled && !is_modulated(voice, stage);
    voice->changes_seen = stage->changes;
  } else if (voice->amp.level == level_before) {
    return;
  }
  sounding_aim_gains(voice, &stage->rack, frames);
}

void voice_start(Voice *voice, Stage *stage, uint32_t count, int frames) {
  const uint32_t seed = (uint32_t)controls_choice(&stage->controls, PARAM_SEED);
  for (Draw draw = 0; draw < NOTE_DRAWS; draw++)
    voice->draw[draw] = random_value(seed, draw, count);
  voice->smooth = expression_now(voice, &stage->midi);
  voice->life = VOICE_LIVE;
  advance(voice, stage, frames);
}

static void fade_further(Voice *voice, Stage *stage) {
  const int frames = stage->clock.tick_frames;
  const float length = FADE_SECONDS * stage->clock.rate;
  const float before = smoothstep((float)voice->fade_left / length);
  voice->fade_left -= frames;
  const float ratio = smoothstep((float)voice->fade_left / length) / before;
  for (Lane *lane = voice->lane; lane < voice->lane + voice->lanes; lane++)
    rack_aim_gains(&stage->rack, lane, ratio * rack_value(&stage->rack, lane, GAIN_LEFT),
                   ratio * rack_value(&stage->rack, lane, GAIN_RIGHT), frames);
}

// Drum pads send notes of no length at all, and those must still strike.
static bool is_about_to_peak(const Voice *voice, const Controls *controls) {
  return voice->amp.stage == STAGE_ATTACK &&
         (1 - voice->amp.progress) * controls->port.value[PARAM_ATTACK] <= STRIKE_SECONDS;
}

void voice_tick(Voice *voice, Stage *stage) {
  if (voice->life == VOICE_FADING ? voice->fade_left <= 0 : voice->amp.stage == STAGE_DONE) {
    voice_free(voice, stage);
  } else if (voice->life == VOICE_FADING) {
    fade_further(voice, stage);
  } else {
    if (voice->released && !is_about_to_peak(voice, &stage->controls)) {
      voice->calm &= voice->mod.stage >= STAGE_RELEASE;
      envelope_release(&voice->amp);
      envelope_release(&voice->mod);
    }
    advance(voice, stage, stage->clock.tick_frames);
  }
}

void voice_glide(Voice *voice, const Stage *stage, float from_key) {
  const float seconds = stage->controls.port.value[PARAM_GLIDE];
  voice->key = from_key;
  voice->glide_speed = seconds > 1e-4f ? fabsf((float)voice->note.number - from_key) / seconds : 0;
}

void voice_fade(Voice *voice, const Stage *stage) {
  if (voice->life == VOICE_DUE) voice->life = VOICE_FREE;
  if (voice->life != VOICE_LIVE) return;
  voice->life = VOICE_FADING;
  voice->fade_left = (int)(FADE_SECONDS * stage->clock.rate);
}

void voice_free(Voice *voice, Stage *stage) {
  while (voice->lanes > 0) rack_remove(&stage->rack, &voice->lane[--voice->lanes]);
  voice->life = VOICE_FREE;
}

// The speeds are always bounded, and all else that a lane keeps flows into one of these.
bool voice_is_finite(const Voice *voice, Stage *stage) {
  float sum = 0;
  for (const Lane *lane = voice->lane; lane < voice->lane + voice->lanes; lane++) {
    sum += *rack_state(&stage->rack, lane, SIN1) + *rack_state(&stage->rack, lane, SIN2) +
           *rack_state(&stage->rack, lane, MOTOR_SIN);
    if (lane->features & FEATURE_FILTER) sum += *rack_state(&stage->rack, lane, SVF + 3);
  }
  return isfinite(sum);
}
