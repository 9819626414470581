// usage: demo FILE.wav
// Plays each part of the score on an engine of its own, and writes the mix.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sndfile.h>

#include "core/engine.h"
#include "core/params/presets.h"
#include "tools/demo/score.h"

enum { RATE = 48000, BLOCK = 32, FRAMES = RATE * 60 * SCORE_BEATS / SCORE_TEMPO / BLOCK * BLOCK };

#define DRONE_HERTZ 146.832f // D3
#define PEAK 0.84f           // -1.5 dBFS

static float mix[FRAMES][2];

static void send(Engine *engine, int status, int first, int second) {
  engine_midi(engine, (uint8_t[]){(uint8_t)status, (uint8_t)first, (uint8_t)second}, 3);
}

static void follow(Engine *engine, const Curve *curve, float beat) {
  const Point *point = curve->points, *last = curve->points + MOST_POINTS - 1;
  while (point < last && point[1].beat > point->beat && point[1].beat <= beat) point++;
  float value = point->value;
  if (point < last && point[1].beat > point->beat && beat > point->beat)
    value += (point[1].value - value) * (beat - point->beat) / (point[1].beat - point->beat);
  const ParamId id = param_find(curve->symbol);
  if (id == PARAM_NONE)
    send(engine, 0xD0, (int)(127 * value), 0);
  else
    engine_set_param(engine, id, value);
}

// Returns the next word.
static const char *play_word(Engine *engine, const char *word) {
  const char *end = word + strcspn(word, " ");
  if (*word != '-') send(engine, 0xB0, 123, 0);
  for (char *rest = NULL; word < end && *word >= '0' && *word <= '9'; word = rest + 1)
    send(engine, 0x90, (int)strtol(word, &rest, 10), end[-1] == '!' ? 115 : 80);
  return end + strspn(end, " ");
}

static void play(Engine *engine, const ScorePart *part) {
  float left[BLOCK], right[BLOCK];
  const EngineBuffers buffers = {.left = left, .right = right};
  const float gain = powf(10, part->decibels / 20);
  const char *word = part->pattern;
  int step = part->first_beat * part->steps_a_beat;
  const int last_step = part->last_beat * part->steps_a_beat;
  for (int frame = 0; frame < FRAMES; frame += BLOCK) {
    const float beat = (float)frame * SCORE_TEMPO / (60 * RATE);
    for (const Curve *c = part->curves; c < part->curves + MOST_CURVES && c->symbol; c++)
      follow(engine, c, beat);
    if (step <= last_step && beat * (float)part->steps_a_beat >= (float)step)
      word = play_word(engine, step++ == last_step ? "." : *word ? word : part->pattern);
    engine_render(engine, &buffers, 0, BLOCK);
    for (int n = 0; n < BLOCK; n++) {
      mix[frame + n][0] += gain * left[n];
      mix[frame + n][1] += gain * right[n];
    }
  }
}

static bool add_part(const ScorePart *part) {
  const Preset *preset = factory_presets, *end = factory_presets + factory_preset_count;
  while (preset < end && strcmp(preset->name, part->preset) != 0) preset++;
  Engine *engine = preset < end ? engine_create(RATE) : NULL;
  if (!engine) {
    fprintf(stderr, "demo: cannot play the preset %s\n", part->preset);
    return false;
  }
  engine_set_patch(engine, &preset->patch);
  engine_set_param(engine, PARAM_FREQUENCY, DRONE_HERTZ);
  engine_set_param(engine, PARAM_PAN, part->pan);
  play(engine, part);
  engine_destroy(engine);
  return true;
}

static void master(void) {
  float peak = 0;
  for (int n = 0; n < FRAMES; n++) peak = fmaxf(peak, fmaxf(fabsf(mix[n][0]), fabsf(mix[n][1])));
  for (int n = 0; n < FRAMES; n++) {
    const float gain = PEAK / peak * fminf(1, (float)(FRAMES - n) / RATE);
    mix[n][0] *= gain;
    mix[n][1] *= gain;
  }
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: demo FILE.wav\n", stderr);
    return 2;
  }
  for (int n = 0; n < score_parts; n++)
    if (!add_part(&score[n])) return EXIT_FAILURE;
  master();

  SF_INFO format = {.samplerate = RATE, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_24};
  SNDFILE *file = sf_open(argv[1], SFM_WRITE, &format);
  if (file && sf_writef_float(file, mix[0], FRAMES) == FRAMES) return sf_close(file) != 0;
  fprintf(stderr, "demo: cannot write %s: %s\n", argv[1], sf_strerror(file));
  return EXIT_FAILURE;
}
