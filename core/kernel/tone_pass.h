// The kernel's second pass. Each block takes a whole span in a short loop of its own, so that its
// memory stays in registers and it never waits for another block.
#ifndef CORE_KERNEL_TONE_PASS_H
#define CORE_KERNEL_TONE_PASS_H

#include <stdbool.h>

#include "core/kernel/shaper.h"

// One vector's part of a job.
typedef struct {
  Rows rows;
  Sound *sound;
  int first; // its first lane within `sound`
  int frames, oversampling;
  const Lanes *keep; // for each frame, what a DC blocker keeps of its last output
} ToneSpan;

#define SAMPLE(step, side) (*(Lanes *)&span->sound[step].channel[side][span->first])
#define EACH_STEP(step, frame)                                                                     \
  for (int step = (frame) << span->oversampling; step < ((frame) + 1) << span->oversampling; step++)
#define EACH_SIDE(side) _Pragma("GCC unroll 2") for (int side = 0; side < 2; side++)

// The folder and the saturator have their rows in the same order. What they add to the sound goes
// through a DC blocker, and is faded in by the mix.
INLINE void shape_span(const ToneSpan *span, bool folds) {
  const Rows rows = span->rows;
  const int mix_row = folds ? FOLD_MIX : CLIP_MIX, blocker = folds ? FOLD_BLOCKER : CLIP_BLOCKER;
  Lanes input[2] = {STATE(blocker), STATE(blocker + 2)};
  Lanes output[2] = {STATE(blocker + 1), STATE(blocker + 3)};
  for (int frame = 0; frame < span->frames; frame++) {
    const Lanes mix = ramp_on(rows, mix_row), gain = ramp_on(rows, mix_row + 1);
    const Lanes bias = ramp_on(rows, mix_row + 2), level = ramp_on(rows, mix_row + 3);
    const Lanes keep = span->keep[frame];
    EACH_STEP(step, frame) EACH_SIDE(side) {
      const Lanes x = SAMPLE(step, side);
      const Lanes shaped = folds ? fold(x, gain, bias, level) : saturate(x, gain, bias, level);
      SAMPLE(step, side) = x + mix * block_dc(&input[side], &output[side], shaped - x, keep);
    }
  }
  EACH_SIDE(side) {
    STATE(blocker + 2 * side) = input[side];
    STATE(blocker + 2 * side + 1) = output[side];
  }
}

INLINE void filter_span(const ToneSpan *span) {
  const Rows rows = span->rows;
  Svf svf[2];
  EACH_SIDE(side) {
    const int row = SVF + 4 * side;
    svf[side] = (Svf){STATE(row), STATE(row + 1), STATE(row + 2), STATE(row + 3)};
  }
  for (int frame = 0; frame < span->frames; frame++) {
    const SvfTuning tuning = svf_tuning(ramp_on(rows, SVF_GAIN), ramp_on(rows, SVF_LOSS));
    const Lanes dry = ramp_on(rows, MIX_DRY), low = ramp_on(rows, MIX_LOW);
    const Lanes band = ramp_on(rows, MIX_BAND), high = ramp_on(rows, MIX_HIGH);
    EACH_STEP(step, frame) EACH_SIDE(side) {
      const Lanes x = SAMPLE(step, side), above = svf_step(&svf[side], tuning, x);
      SAMPLE(step, side) = dry * x + low * svf[side].low + band * svf[side].band + high * above;
    }
  }
  EACH_SIDE(side) {
    const int row = SVF + 4 * side;
    STATE(row) = svf[side].band;
    STATE(row + 1) = svf[side].band_integrator;
    STATE(row + 2) = svf[side].low;
    STATE(row + 3) = svf[side].low_integrator;
  }
}

INLINE void mix_span(const ToneSpan *span, Quad (*mix)[2]) {
  for (int frame = 0; frame < span->frames; frame++) {
    const Lanes gain[2] = {ramp_on(span->rows, GAIN_LEFT), ramp_on(span->rows, GAIN_RIGHT)};
    EACH_STEP(step, frame) EACH_SIDE(side) {
      const Lanes sound = gain[side] * SAMPLE(step, side);
      Quad sum = mix[step][side] + (Quad){sound[0], sound[1], sound[2], sound[3]};
#if LANES == 8
      sum += (Quad){sound[4], sound[5], sound[6], sound[7]};
#endif
      mix[step][side] = sum;
      SAMPLE(step, side) = sound;
    }
  }
}

static void tone_pass(const KernelJob *job) {
  for (int lane = 0; lane < job->lanes; lane += LANES) {
    Lanes keep[SPAN_FRAMES];
    const ToneSpan span = {rows_of(job->pack, lane, job->features),
                           job->sound->half[lane / HALF_LANES],
                           lane % HALF_LANES,
                           job->frames,
                           job->oversampling,
                           keep};
    if (job->features & (FEATURE_FOLD | FEATURE_CLIP))
      for (int frame = 0; frame < job->frames; frame++)
        keep[frame] = 1 - ramp_on(span.rows, SHAPER_LEAK) * (1 / (float)(1 << job->oversampling));
    if (job->features & FEATURE_FOLD) shape_span(&span, true);
    if (job->features & FEATURE_CLIP) shape_span(&span, false);
    if (job->features & FEATURE_FILTER) filter_span(&span);
    mix_span(&span, job->mix);
  }
}

#endif
