// Takes a block through the kernel and the effects to the outputs, one span at a time.
#include <math.h>
#include <string.h>

#include "core/dsp/float_mode.h"
#include "core/engine.h"
#include "core/engine_tick.h"
#include "core/output/limiter.h"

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
  if (engine_is_effect(e))
    frames = audio_in_read(&context->audio_in,
                           (AudioBuffers){buffers->in[0], engine_right_input(e, buffers)},
                           &context->clock, e->into_tick, start, frames);

  const bool follows = (with_cv || e->watched) && !pool_is_empty(e->pool);
  const Voice *followed = follows ? allocator_newest(&e->allocator) : NULL;
  const Lane *traced[TRACE_COUNT] = {followed ? &followed->oscillator.lane[0] : NULL,
                                     followed && e->watched ? &followed->oscillator.lane[1] : NULL};
  Stereo mix[SPAN_FRAMES];
  const bool voiced = pool_render(e->pool, frames, pitch, traced, mix);
  const Stereo *audio = (const Stereo *)mix;
  if (engine_is_effect(e)) {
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
    int frames = engine_prepare_span(e, buffers, start);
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
