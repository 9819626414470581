#include "core/loudness.h"

#include <math.h>

#include "core/engine.h"

enum { RATE = 48000, BLOCK = RATE / 20, WINDOW_BLOCKS = 6, MOST_BLOCKS = 240 };
static const double HELD_SECONDS = 1.5; // after the attack

static double variance(const float *samples, double *peak) {
  double sum = 0, squares = 0;
  for (int i = 0; i < BLOCK; i++) {
    sum += samples[i];
    squares += (double)samples[i] * samples[i];
    *peak = fmax(*peak, fabsf(samples[i]));
  }
  return (squares - sum * sum / BLOCK) / BLOCK;
}

Loudness patch_loudness(const Patch *patch, int note) {
  Engine *engine = engine_create(RATE);
  if (!engine) return (Loudness){LOUDNESS_SILENT_DB, LOUDNESS_SILENT_DB};
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (param_is_sound(id) && id != PARAM_FREEZE) engine_set_param(engine, id, patch->value[id]);
  engine_midi(engine, (const uint8_t[]){0x90, (uint8_t)note, 100}, 3);
  const int blocks =
      (int)fmin((patch->value[PARAM_ATTACK] + HELD_SECONDS) * RATE / BLOCK, MOST_BLOCKS);
  double powers[WINDOW_BLOCKS] = {0}, loudest = 0, peak = 0;
  for (int block = 0; block < blocks; block++) {
    float left[BLOCK], right[BLOCK];
    engine_render(engine, &(EngineBuffers){.left = left, .right = right}, 0, BLOCK);
    powers[block % WINDOW_BLOCKS] = (variance(left, &peak) + variance(right, &peak)) / 2;
    double mean = 0;
    for (int i = 0; i < WINDOW_BLOCKS; i++) mean += powers[i] / WINDOW_BLOCKS;
    loudest = fmax(loudest, mean);
  }
  engine_destroy(engine);
  return (Loudness){fmax(10 * log10(loudest), LOUDNESS_SILENT_DB),
                    fmax(20 * log10(peak), LOUDNESS_SILENT_DB)};
}
