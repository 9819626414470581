// usage: soak [automation|fx|fx-mono|drone SECONDS]
// Runs the engine for that long, and fails on a value that is not finite, a rescue, a stall, or a
// drift in pitch or level. The first three turn every control of a plugin at random, while notes,
// tunings and the host's beat come and go. With no arguments it makes a short run of each.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/engine.h"
#include "tests/engine/measure.h"
#include "tests/plugin/dice.h"

enum { RATE = 48000, BLOCK = RATE / 20, LEFT = CV_OUT_COUNT, RIGHT, SIGNALS };
enum { SCENE_SECONDS = 10, LEVELLER_SECONDS = 6, PROBE_NOTE = 57, MAX_STRETCH_SECONDS = 600 };
#define DRONE_HERTZ 0.5f

typedef struct {
  Engine *engine;
  VariantId variant;
  Patch patch;
  double seconds;
  float input[2][BLOCK], signal[SIGNALS][BLOCK];
} Run;

static void require(const Run *run, bool holds, const char *what, double value) {
  if (holds) return;
  fprintf(stderr, "soak: after %.2f s, %s is %g, with these controls:\n", run->seconds, what,
          value);
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (run->patch.value[id] != variant_default(run->variant, id))
      fprintf(stderr, "%s = %.9g\n", param_table[id].symbol, (double)run->patch.value[id]);
  exit(EXIT_FAILURE);
}

static void render(Run *run) {
  EngineBuffers buffers = {
      .left = run->signal[LEFT], .right = run->signal[RIGHT], .in = {run->input[0], run->input[1]}};
  for (int id = 0; id < CV_OUT_COUNT; id++) buffers.cv_out[id] = run->signal[id];
  engine_render(run->engine, &buffers, 0, BLOCK);
  size_t messages = 0;
  engine_take_midi(run->engine, &messages);
  run->seconds += (double)BLOCK / RATE;

  unsigned outside = 0;
  for (int id = 0; id < SIGNALS; id++)
    for (int i = 0; i < BLOCK; i++) outside += !(fabsf(run->signal[id][i]) <= 1);
  require(run, outside == 0, "the number of samples not within +-1", outside);
  require(run, !engine_rescues(run->engine), "the count of rescues", engine_rescues(run->engine));
  require(run, !engine_hidden_faults(run->engine), "the count of hidden faults",
          engine_hidden_faults(run->engine));
}

static void send(Run *run, uint32_t status, uint32_t first, uint32_t second) {
  engine_midi(run->engine, (uint8_t[]){(uint8_t)status, (uint8_t)first, (uint8_t)second}, 3);
}

static void turn_a_knob(Run *run, Dice *dice) {
  const ParamId id = (ParamId)dice_roll(dice, PARAM_COUNT);
  const bool silences = id == PARAM_ENABLED || id == PARAM_FREEZE || id == PARAM_SETUP_CHANNEL;
  run->patch.value[id] = silences && !dice_one_in(dice, 5)
                             ? param_table[id].initial
                             : param_from_normalised(id, dice_fraction(dice));
  engine_set_param(run->engine, id, run->patch.value[id]);
}

static void retune(Run *run, Dice *dice) {
  Tuning tuning = tuning_standard();
  const float step = 3 * dice_fraction(dice);
  for (int key = 0; key < TUNING_KEYS; key++) {
    tuning.pitch[key] = 60 + step * (float)(key - 60);
    tuning.unmapped[key] = dice_one_in(dice, 12);
  }
  const uint8_t key = (uint8_t)dice_roll(dice, 128), pitch = (uint8_t)dice_roll(dice, 128);
  const uint8_t message[] = {0xF0, 0x7F, 0x7F, 8, 2, 0, 1, key, pitch, 32, 0, 0xF7};
  switch (dice_roll(dice, 3)) {
  case 0: engine_set_tuning(run->engine, &tuning); break;
  case 1: engine_set_master_tuning(run->engine, dice_one_in(dice, 2) ? &tuning : NULL); break;
  default: engine_midi(run->engine, message, sizeof message);
  }
}

// Noise, or a square wave, at any level up to full scale.
static void make_input(Run *run, Dice *dice) {
  for (int side = 0; side < 2; side++) {
    const float peak = dice_one_in(dice, 3) ? 0 : 0.999f * powf(dice_fraction(dice), 4);
    const uint32_t half_period = dice_one_in(dice, 2) ? 0 : 1 + dice_roll(dice, BLOCK);
    for (uint32_t i = 0; i < BLOCK; i++)
      run->input[side][i] = (half_period ? i / half_period : dice_bits(dice)) % 2 ? peak : -peak;
  }
}

static void play_at_random(Run *run, Dice *dice) {
  static const uint32_t CONTROLLERS[] = {1, 2, 7, 10, 11, 74}, SWITCHES[] = {64, 66, 123};
  if (variant_is_effect(run->variant) && dice_one_in(dice, 6)) make_input(run, dice);
  if (dice_one_in(dice, 60)) retune(run, dice);
  const uint32_t channel = dice_roll(dice, 3);
  const int turns = dice_one_in(dice, 100) ? PARAM_COUNT : 2; // now and then, a new patch at once
  for (int i = 0; i < turns; i++) turn_a_knob(run, dice);
  switch (dice_roll(dice, 16)) {
  case 0:
  case 1: send(run, 0x90 | channel, dice_roll(dice, 128), dice_roll(dice, 128)); break;
  case 2: send(run, 0xE0 | channel, dice_roll(dice, 128), dice_roll(dice, 128)); break;
  case 3: send(run, 0xD0 | channel, dice_roll(dice, 128), 0); break;
  case 4: send(run, 0xB0 | channel, CONTROLLERS[dice_roll(dice, 6)], dice_roll(dice, 128)); break;
  case 5: send(run, 0xB0 | channel, SWITCHES[dice_roll(dice, 3)], dice_roll(dice, 128)); break;
  default: break;
  }
}

typedef struct {
  double cents, level;
} Tone;

// A plain note on the default patch, from an engine that is never reset. The effect gets it as
// input.
static Tone probe(Run *run) {
  static float left[RATE];
  const Tuning standard = tuning_standard();
  engine_set_tuning(run->engine, &standard);
  engine_set_master_tuning(run->engine, NULL);
  run->patch = variant_defaults(run->variant);
  run->patch.value[PARAM_MIX] = 1;
  run->patch.value[PARAM_SHAKE] = -20;
  engine_set_patch(run->engine, &run->patch);
  for (int i = 0; i < BLOCK; i++)
    run->input[0][i] = run->input[1][i] =
        0.2f * (float)sin(2 * M_PI * note_hertz(PROBE_NOTE) * i / RATE);
  for (uint32_t channel = 0; channel < 3; channel++) {
    send(run, 0xB0 | channel, 120, 0);
    send(run, 0xB0 | channel, 121, 0);
  }
  const int settling = variant_is_effect(run->variant) ? LEVELLER_SECONDS * RATE / BLOCK : 1;
  for (int block = 0; block < settling; block++) render(run);
  send(run, 0x90, PROBE_NOTE, 100);
  for (int done = 0; done < RATE; done += BLOCK) {
    render(run);
    memcpy(left + done, run->signal[LEFT], sizeof run->signal[LEFT]);
  }
  const Signal settled = signal_part((Signal){left, RATE, RATE}, 0.5, 1);
  return (Tone){cents_off(settled, note_hertz(PROBE_NOTE), 100), level_db(settled)};
}

static void watch_drift(const Run *run, Tone first, Tone now, Tone *worst) {
  worst->cents = fmax(worst->cents, fabs(now.cents));
  worst->level = fmax(worst->level, fabs(now.level - first.level));
  require(run, now.level > -40, "the level in dB", now.level);
  require(run, fabs(now.cents) < 0.1, "the pitch's error in cents", now.cents);
  require(run, fabs(now.level - first.level) < 0.1, "the drift in dB", now.level - first.level);
}

static Tone soak_automation(Run *run, double seconds) {
  Dice dice = {1};
  const Tone first = probe(run);
  Tone worst = {0, 0};
  while (run->seconds < seconds) {
    engine_set_transport(run->engine, (Transport){.rolling = dice_one_in(&dice, 2),
                                                  .tempo = 20 + dice_roll(&dice, 300),
                                                  .beat = run->seconds,
                                                  .bar_length = 1 + dice_roll(&dice, 7)});
    for (int block = 0; block < SCENE_SECONDS * RATE / BLOCK; block++) {
      play_at_random(run, &dice);
      render(run);
    }
    watch_drift(run, first, probe(run), &worst);
  }
  return worst;
}

// Keeps one value a block, which is plenty at this speed.
static Tone follow_drone(Run *run, size_t seconds) {
  enum { BLOCK_RATE = RATE / BLOCK };
  static float bob[MAX_STRETCH_SECONDS * BLOCK_RATE], sway[MAX_STRETCH_SECONDS * BLOCK_RATE];
  const size_t count = seconds * BLOCK_RATE;
  for (size_t i = 0; i < count; i++) {
    render(run);
    bob[i] = run->signal[CV_OUT_X2][0];
    sway[i] = run->signal[CV_OUT_SWAY_X][0];
  }
  const Signal sway_path = {sway, count, BLOCK_RATE}, bob_path = {bob, count, BLOCK_RATE};
  const double sway_power = pow(10, level_db(sway_path) / 10) - pow(mean_of(sway_path), 2);
  require(run, sway_power > 0.01, "the variance of Sway", sway_power);
  return (Tone){cents_off(bob_path, DRONE_HERTZ, 100), level_db(bob_path)};
}

static Tone soak_drone(Run *run, double seconds) {
  const size_t stretch = seconds >= 2 * MAX_STRETCH_SECONDS ? MAX_STRETCH_SECONDS : 60;
  run->patch.value[PARAM_MODE] = MODE_DRONE;
  run->patch.value[PARAM_FREQUENCY] = DRONE_HERTZ;
  engine_set_patch(run->engine, &run->patch);
  follow_drone(run, 60); // it forgets its pose
  const Tone first = follow_drone(run, stretch);
  Tone worst = {0, 0};
  do {
    watch_drift(run, first, follow_drone(run, stretch), &worst);
  } while (run->seconds < seconds);
  return worst;
}

typedef struct {
  const char *name;
  VariantId variant;
  Tone (*soak)(Run *run, double seconds);
  double short_seconds;
} Kind;

static const Kind KINDS[] = {{"automation", VARIANT_STEREO, soak_automation, 30},
                             {"fx", VARIANT_FX, soak_automation, 40},
                             {"fx-mono", VARIANT_FX_MONO, soak_automation, 15},
                             {"drone", VARIANT_STEREO, soak_drone, 180}};

static void soak(const Kind *kind, double seconds) {
  static Run run;
  run = (Run){engine_create_for(kind->variant, RATE), kind->variant, .patch = patch_default()};
  if (!run.engine) exit(EXIT_FAILURE);
  const Tone worst = kind->soak(&run, seconds);
  printf("%s: %.0f s, no rescue, pitch within %.4f cents, level within %.4f dB\n", kind->name,
         run.seconds, worst.cents, worst.level);
  engine_destroy(run.engine);
}

int main(int argc, char **argv) {
  bool soaked = false;
  for (const Kind *kind = KINDS; kind < KINDS + sizeof KINDS / sizeof *KINDS; kind++) {
    if (argc != 1 && (argc != 3 || strcmp(argv[1], kind->name) != 0)) continue;
    soak(kind, argc == 1 ? kind->short_seconds : strtod(argv[2], NULL));
    soaked = true;
  }
  if (!soaked) fputs("usage: soak [automation|fx|fx-mono|drone SECONDS]\n", stderr);
  return soaked ? EXIT_SUCCESS : 2;
}
