#include "core/mod/modulators.h"

#include <math.h>

#include "core/dsp/random.h"

#define LFO_EDGE_SECONDS 0.0015f // so that a square or a step does not click

#define AS_BEATS(label, beats) beats,
static const double DIVISION_BEATS[] = {TEMPO_DIVISIONS(AS_BEATS)};

static double beats_a_cycle(const Controls *controls, ParamId sync) {
  return DIVISION_BEATS[controls_choice(controls, sync)];
}

static double phase_at(const Controls *controls, ParamId sync, double beat) {
  const double beats = beats_a_cycle(controls, sync);
  return beats > 0 ? beat / beats - floor(beat / beats) : 0;
}

static double hertz(const Controls *controls, ParamId rate, ParamId sync, double tempo) {
  const double beats = beats_a_cycle(controls, sync);
  return beats > 0 ? tempo / (60 * beats) : controls->now.value[rate];
}

static float lfo_wave(const Modulators *m, const Controls *controls) {
  const float phase = (float)m->lfo_phase;
  switch (controls_choice(controls, PARAM_LFO_SHAPE)) {
  case LFO_TRIANGLE: return phase < 0.75f ? 1 - fabsf(4 * phase - 1) : 4 * phase - 4;
  case LFO_RAMP_UP: return 2 * phase - 1;
  case LFO_RAMP_DOWN: return 1 - 2 * phase;
  case LFO_SQUARE: return phase < 0.5f ? 1.0f : -1.0f;
  case LFO_STEPS:
    return random_value((uint32_t)controls_choice(controls, PARAM_SEED), STREAM_LFO, m->lfo_cycles);
  default: return (float)sin_cos(TAU * m->lfo_phase).sin;
  }
}

void modulators_start(Modulators *m, const Controls *controls, const Clock *clock, double beat) {
  *m = (Modulators){.lfo_phase = phase_at(controls, PARAM_LFO_SYNC, beat),
                    .lfo_lag = clock_lag(clock, LFO_EDGE_SECONDS)};
  m->lfo = lfo_wave(m, controls);
  sway_start(&m->sway, (uint32_t)controls_choice(controls, PARAM_SEED),
             controls->now.value[PARAM_SWAY_CHAOS], phase_at(controls, PARAM_SWAY_SYNC, beat));
}

void modulators_tick(Modulators *m, const Controls *controls, const Clock *clock, double tempo) {
  const double seconds = clock->tick_frames / (double)clock->rate;
  m->sway_before[0] = m->sway.x;
  m->sway_before[1] = m->sway.y;
  sway_advance(&m->sway, controls->now.value[PARAM_SWAY_CHAOS],
               seconds * hertz(controls, PARAM_SWAY_RATE, PARAM_SWAY_SYNC, tempo));

  m->lfo_phase += seconds * hertz(controls, PARAM_LFO_RATE, PARAM_LFO_SYNC, tempo);
  if (m->lfo_phase >= 1) {
    m->lfo_phase -= 1;
    m->lfo_cycles++;
  }
  m->lfo += m->lfo_lag * (lfo_wave(m, controls) - m->lfo);
}
