#include "core/voice/oscillator.h"

#include <math.h>
#include <string.h>

#define VOICE_DBFS (-23.0f) // RMS, at NOMINAL_VELOCITY
#define NOMINAL_VELOCITY (100.0f / 127)
#define LOWEST_HERTZ 1e-4f

#define SCATTER_DEGREES 25.0f
#define SCATTER_CHAOS 0.1f
#define SCATTER_DAMPING 0.2f // of its value, so that frictionless stays frictionless

#define TWIN_NUDGE 0.004f // radians, on arm 2
#define TWIN_LEFT_SHARE (-0.15f)
#define TWIN_RIGHT_SHARE 0.8f

// A voice comes down a tier only when it has had this much room for this long.
#define TIER_MARGIN 0.85f
#define TIER_HOLD_SECONDS 0.04f

static void modulate(Voice *voice, const Stage *stage) {
  const VoiceInputs *in = &voice->inputs;
  voice->patch = stage->controls.now;
  matrix_apply(&stage->controls, in->offset, &voice->patch);
  float *p = voice->patch.value;
  const float scatter = p[PARAM_SCATTER], *draw = voice->draw;
  p[PARAM_ANGLE1] += SCATTER_DEGREES * scatter * draw[DRAW_ANGLE1];
  p[PARAM_ANGLE2] += SCATTER_DEGREES * scatter * draw[DRAW_ANGLE2];
  p[PARAM_CHAOS] += SCATTER_CHAOS * scatter * draw[DRAW_CHAOS];
  p[PARAM_DAMPING] *= 1 + SCATTER_DAMPING * scatter * draw[DRAW_DAMPING];
  p[PARAM_CHAOS] = clampf(p[PARAM_CHAOS] + in->cv_chaos, 0, 1);
  p[PARAM_DAMPING] = clampf(p[PARAM_DAMPING] + in->cv_damping, 0, 1);

  const bool drone = voice->note.channel == NO_CHANNEL;
  const float base = p[drone ? PARAM_FREQUENCY : PARAM_SETUP_REFERENCE];
  voice->pitch = maxf(LOWEST_HERTZ, base * exp2_of(in->semitones / 12));
  voice->drive_so_far = maxf(voice->drive_so_far, p[PARAM_DRIVE]);
  body_update(&voice->body, &voice->patch);

  const float touch = voice->note.velocity / NOMINAL_VELOCITY;
  const float softness = drone ? 1 : mixf(1, touch * touch, p[PARAM_VELOCITY]);
  voice->gain = decibels_to_gain(VOICE_DBFS + p[PARAM_GAIN]) / VOICE_RMS * softness *
                clampf(1 + in->offset[TARGET_LEVEL], 0, 2);
}

static Situation situation_of(const Voice *voice, const Stage *stage) {
  return (Situation){&stage->clock,   &voice->patch,        &voice->body,         voice->pitch,
                     stage->cv_pitch, stage->cv_pitch_peak, voice->release_energy};
}

static void make_motion(Voice *voice, const Stage *stage) {
  const Situation situation = situation_of(voice, stage);
  voice->demand =
      maxf(dynamics_coefficients(&situation, voice->coefficient), saturation_demand(&situation));
  level_update(&voice->level, &situation, voice->drive_so_far);
}

static void make_timbre(Voice *voice, const Stage *stage, int tier) {
  const Situation situation = situation_of(voice, stage);
  timbre_coefficients(&situation, &voice->level, stage->controls.filter,
                      voice->inputs.filter_octaves, tier, voice->coefficient);
}

static int tier_for(float demand, const Stage *stage) {
  const bool alone = controls_choice(&stage->controls, PARAM_MODE) != MODE_POLY;
  const int top_tier = clock_top_tier(&stage->clock, alone);
  int tier = 0;
  while (tier < top_tier && (float)(1 << tier) < demand) tier++;
  return tier;
}

static void choose_tier(Voice *voice, const Stage *stage, int frames) {
  const int needed = tier_for(voice->demand, stage);
  const int ample = tier_for(voice->demand / TIER_MARGIN, stage);
  if (needed > voice->tier) voice->tier = needed;
  voice->seconds_overfed =
      ample < voice->tier ? voice->seconds_overfed + (float)frames * stage->clock.frame_seconds : 0;
  if (voice->seconds_overfed > TIER_HOLD_SECONDS) voice->tier = ample;
}

// A note is let go from where the pose controls are going, not from where their smoothing is.
static void let_go(Voice *voice, Stage *stage) {
  Patch pose = voice->patch;
  for (ParamId id = PARAM_ANGLE1; id <= PARAM_SPIN2; id++)
    pose.value[id] += stage->controls.port.value[id] - stage->controls.now.value[id];
  double state[STATE_SIZE];
  release_state(&pose, state);
  voice->release_energy = release_energy(&pose, &voice->body, state);

  make_motion(voice, stage);
  voice->tier = tier_for(voice->demand, stage);
  make_timbre(voice, stage, voice->tier);
  rack_add(&stage->rack, &voice->lane[0], voice->tier, voice->coefficient);
  release_lane(&stage->rack, &voice->lane[0], state);
  voice->lanes = 1;
}

static void keep_twin(Voice *voice, Rack *rack) {
  Lane *twin = &voice->lane[1];
  const bool wanted = voice->patch.value[PARAM_TWIN] > 0;
  if (wanted && voice->lanes == 1) {
    rack_clone(rack, twin, &voice->lane[0]);
    float *sin2 = rack_state(rack, twin, SIN2), *cos2 = rack_state(rack, twin, COS2);
    const float sin_before = *sin2;
    *sin2 += TWIN_NUDGE * *cos2;
    *cos2 -= TWIN_NUDGE * sin_before;
    voice->lanes = 2;
  } else if (!wanted && voice->lanes == 2 && rack_value(rack, twin, GAIN_LEFT) == 0 &&
             rack_value(rack, twin, GAIN_RIGHT) == 0) {
    rack_remove(rack, twin);
    voice->lanes = 1;
  }
}

static float twin_openness(const Voice *voice) {
  return voice->patch.value[PARAM_TWIN] * smoothstep(voice->bloom);
}

// The louder twin is detuned less, so that together they stay on the note.
static void aim_coefficients(Voice *voice, Rack *rack, int frames) {
  float *c = voice->coefficient;
  const float speed = c[SPEED], cents = voice->inputs.detune;
  const float twin_share = (TWIN_LEFT_SHARE + TWIN_RIGHT_SHARE) / 2 * twin_openness(voice);
  for (int n = 0; n < voice->lanes; n++) {
    if (cents > 0) c[SPEED] = speed * exp2_of(cents * ((float)n - twin_share) / 1200);
    rack_aim(rack, &voice->lane[n], c, frames);
  }
  c[SPEED] = speed;
}

// Each side is the first pendulum plus a share of the twins' difference, so twins that move alike
// stay in the middle. Equal and opposite shares would let detuned twins cancel in mono; with these
// the mono sum keeps two parts of the first to one of the second.
void sounding_aim_gains(Voice *voice, Rack *rack, int frames) {
  const float *p = voice->patch.value, pan = p[PARAM_PAN], level = voice->gain * voice->amp.level;
  float left = level, right = level;
  if (pan != 0) {
    left *= sqrtf(1 - pan);
    right *= sqrtf(1 + pan);
  }
  if (voice->lanes == 1) {
    rack_aim_gains(rack, &voice->lane[0], left, right, frames);
    return;
  }
  const float open = twin_openness(voice);
  const float left_share = TWIN_LEFT_SHARE * open, right_share = TWIN_RIGHT_SHARE * open;
  // Half of what would level each side if the twins had nothing in common.
  left /= sqrtf(1 - left_share * (1 - left_share));
  right /= sqrtf(1 - right_share * (1 - right_share));
  rack_aim_gains(rack, &voice->lane[0], left * (1 - left_share), right * (1 - right_share), frames);
  rack_aim_gains(rack, &voice->lane[1], left * left_share, right * right_share, frames);
}

bool sounding_update(Voice *voice, Stage *stage, const VoiceInputs *inputs, int frames) {
  Rack *rack = &stage->rack;
  const bool starting = voice->lanes == 0;
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false "differs" only costs time
  const bool changed = starting || memcmp(inputs, &voice->inputs, sizeof *inputs) != 0;
  if (changed) {
    voice->inputs = *inputs;
    modulate(voice, stage);
    if (starting)
      let_go(voice, stage);
    else
      make_motion(voice, stage);
  }

  const int tier_before = voice->lane[0].tier;
  choose_tier(voice, stage, frames);
  for (int n = 0; n < voice->lanes; n++) rack_shift(rack, &voice->lane[n], voice->tier);
  keep_twin(voice, rack);

  if (changed || voice->lane[0].tier != tier_before) {
    if (!starting) make_timbre(voice, stage, voice->lane[0].tier);
    voice->unsettled = 2; // the second time, a feature that has faded out is switched off
  }
  if (voice->unsettled > 0) {
    voice->unsettled--;
    aim_coefficients(voice, rack, frames);
  }
  return voice->unsettled == 0 && voice->seconds_overfed == 0 && voice->lane[0].tier == voice->tier;
}
