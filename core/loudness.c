#include "core/loudness.h"

#include <math.h>

#include "core/dsp/random.h"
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

// A low thump with some noise, four times a second.
static void make_input(float input[BLOCK], int block) {
  for (int i = 0; i < BLOCK; i++) {
    const int frame = block * BLOCK + i;
    const float seconds = (float)(frame % (RATE / 4)) / RATE;
    input[i] = expf(-20 * seconds) * (0.3f * sinf(700 * seconds) +
                                      0.15f * random_value(0, STREAM_SOURCE, (uint32_t)frame));
  }
}

Loudness patch_loudness(VariantId variant, const Patch *patch, int note) {
  Engine *engine = engine_create_for(variant, RATE);
  if (!engine) return (Loudness){LOUDNESS_SILENT_DB, LOUDNESS_SILENT_DB};
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (param_is_sound(id) && id != PARAM_FREEZE) engine_set_param(engine, id, patch->value[id]);
  if (variant_is_effect(variant)) engine_set_param(engine, PARAM_MIX, 1);
  engine_midi(engine, (const uint8_t[]){0x90, (uint8_t)note, 100}, 3);
  const int blocks =
      (int)fmin((patch->value[PARAM_ATTACK] + HELD_SECONDS) * RATE / BLOCK, MOST_BLOCKS);
  double powers[WINDOW_BLOCKS] = {0}, loudest = 0, peak = 0;
  for (int block = 0; block < blocks; block++) {
    float input[BLOCK] = {0}, left[BLOCK], right[BLOCK] = {0};
    if (variant_is_effect(variant)) make_input(input, block);
    engine_render(engine, &(EngineBuffers){.left = left, .right = right, .in = {input, input}}, 0,
                  BLOCK);
    powers[block % WINDOW_BLOCKS] =
        (variance(left, &peak) + variance(variant == VARIANT_FX_MONO ? left : right, &peak)) / 2;
    double mean = 0;
    for (int i = 0; i < WINDOW_BLOCKS; i++) mean += powers[i] / WINDOW_BLOCKS;
    loudest = fmax(loudest, mean);
  }
  engine_destroy(engine);
  return (Loudness){fmax(10 * log10(loudest), LOUDNESS_SILENT_DB),
                    fmax(20 * log10(peak), LOUDNESS_SILENT_DB)};
}
