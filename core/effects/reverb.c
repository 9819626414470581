#include "core/effects/reverb.h"

#include "core/params/effect_times.h"

#define LONGEST_PREDELAY_SECONDS 0.25f
#define LEAST_DELAY_FRAMES 2 // that an interpolated read allows
#define DIFFUSER_SECONDS 0.02f
#define SMALLEST_SECONDS 0.06f // of the longest line
#define SIZE_OCTAVES 2.0f
#define LARGEST_SECONDS 0.24f
#define PASSES_A_DECAY 4 // at least: with fewer, the lines would be heard as single echoes
#define MOST_LOSS (SIXTY_DB_OCTAVES / PASSES_A_DECAY)
#define SIZE_TOP_SPEED 0.04f
#define SWING_SECONDS 0.00035f // of each line's length, so that no resonance stands still
#define RUMBLE_HERTZ 45.0f
#define INPUT_TONE_RATIO 2.5f

// As shares of the longest. They are spread from short to long, so that the first echoes leave no
// gap, and unevenly, so that no spacing repeats and makes a flutter.
static const Quad LINE_LENGTH[REVERB_QUADS] = {{0.1031f, 0.3719f, 0.5783f, 0.8741f},
                                               {0.4391f, 0.1637f, 0.9283f, 0.6527f},
                                               {0.7043f, 1.0000f, 0.2399f, 0.4729f},
                                               {0.8069f, 0.5387f, 0.7681f, 0.2903f}};
static const Quad LINE_HERTZ[REVERB_QUADS] = {{0.83f, 0.47f, 1.09f, 0.61f},
                                              {0.97f, 0.39f, 0.71f, 1.19f},
                                              {0.53f, 0.89f, 0.67f, 0.43f},
                                              {1.03f, 0.77f, 0.57f, 0.93f}};
static const float INPUT_SIGN[REVERB_QUADS][4] = {
    {1, 1, -1, 1}, {1, -1, 1, 1}, {-1, 1, 1, 1}, {1, 1, 1, -1}};

// The two sides' signs agree for half of the lines, short and long alike, so the sides are
// uncorrelated at any decay.
static const float LEFT_SIGN[REVERB_QUADS][4] = {
    {1, 1, 1, -1}, {1, -1, 1, 1}, {-1, -1, 1, -1}, {1, -1, 1, 1}};
static const float RIGHT_SIGN[REVERB_QUADS][4] = {
    {1, -1, -1, 1}, {1, 1, -1, 1}, {-1, -1, -1, -1}, {1, 1, -1, 1}};

// Each stage delays four channels and mixes them, so an impulse leaves as 1024 echoes. There is no
// feedback here, and so no ring.
static const float DIFFUSER_MILLISECONDS[DIFFUSER_STAGES][4] = {{0.13f, 0.59f, 1.03f, 1.61f},
                                                                {2.87f, 0.23f, 1.91f, 1.09f},
                                                                {1.73f, 5.39f, 0.37f, 3.47f},
                                                                {6.43f, 3.11f, 9.29f, 0.31f},
                                                                {0.43f, 9.71f, 4.57f, 14.33f}};

enum { INPUT_GAIN, TONE_POLE, RUMBLE_POLE, OLD_SHARE };

bool reverb_init(Reverb *r, EffectClock clock) {
  *r = (Reverb){.clock = clock};
  for (int line = 0; line < 4 * DIFFUSER_STAGES; line++)
    r->diffuser_frames[line] =
        4 + (int)(DIFFUSER_MILLISECONDS[line / 4][line % 4] * 0.001f * clock.rate);
  const int early = (int)(LONGEST_PREDELAY_SECONDS * clock.rate) + LEAST_DELAY_FRAMES + 1;
  return delay_lines_init(&r->early, 2, early) &&
         delay_lines_init(&r->diffuser, 4 * DIFFUSER_STAGES,
                          (int)(DIFFUSER_SECONDS * clock.rate)) &&
         delay_lines_init(&r->network, REVERB_LINES,
                          (int)((LARGEST_SECONDS + 2 * SWING_SECONDS) * clock.rate));
}

void reverb_free(Reverb *r) {
  delay_lines_free(&r->early);
  delay_lines_free(&r->diffuser);
  delay_lines_free(&r->network);
}

// 2^x - 1, for x from -5 to 5.
static Quad exp2_less_1(Quad x) {
  const Quad y = x * (0.69314718f / 16);
  Quad e = y * (1 + y * (0.5f + y * (1.0f / 6 + y * (1.0f / 24))));
  for (int squarings = 0; squarings < 4; squarings++) e *= 2 + e;
  return e;
}

// Gives each line the low-pass that loses, in one pass, what the decay asks for in the bass and at
// 1 kHz. Returns the input's gain, with which the tail has the power of the input near 1 kHz.
static float design_decay(Reverb *r, bool snap) {
  const float decay = r->decay_seconds.now;
  const float bass_share = decay / reverb_seconds_at(0, decay, r->tone_hertz.now);
  const float half_angle = (float)sin_cos(PI * REVERB_DECAY_HERTZ / r->clock.rate).sin;
  const float squared = half_angle * half_angle;
  // The mean loss of cubic interpolation at 1 kHz, in octaves of level. It counts at low rates.
  const float interpolation = 0.289f * squared * squared;
  const float longest_loss = minf(SIXTY_DB_OCTAVES * (float)r->longest.seconds / decay, MOST_LOSS);
  Quad lost = {0};
  for (int q = 0; q < REVERB_QUADS; q++) {
    Quad loss = LINE_LENGTH[q] * longest_loss, through;
    for (int n = 0; n < 4; n++) loss[n] = maxf(loss[n] - interpolation, loss[n] / 2);
    const Quad steepness = exp2_less_1(loss * (2 - 2 * bass_share)) * (1 / squared);
    for (int n = 0; n < 4; n++) through[n] = sqrtf(1 + steepness[n]);
    through = 2 / (1 + through);
    ramp_to(&r->quad[q].gain, (1 + exp2_less_1(-loss * bass_share)) * through, &r->clock, snap);
    ramp_to(&r->quad[q].pole, 1 - through, &r->clock, snap);
    lost -= exp2_less_1(-2 * loss);
  }
  r->designed_seconds = r->longest.seconds;
  const float mean_lost = (lost[0] + lost[1] + lost[2] + lost[3]) / REVERB_LINES;
  return sqrtf(mean_lost / (1 - mean_lost));
}

static void move_lines(Reverb *r, bool leapt, bool snap) {
  const EffectClock *clock = &r->clock;
  for (int q = 0; q < REVERB_QUADS; q++) {
    ReverbQuad *quad = &r->quad[q];
    const Quad wave = advance_sines(&quad->phase, LINE_HERTZ[q] * clock->tick_seconds);
    const Quad frames = LINE_LENGTH[q] * clock->rate, swing = SWING_SECONDS * clock->rate * wave;
    if (leapt) quad->old_delay = quad->delay;
    ramp_to(&quad->delay, frames * (float)r->longest.seconds + swing, clock, leapt);
    ramp_to(&quad->old_delay, frames * (float)r->longest.old_seconds + swing, clock, snap);
  }
}

static void update(Reverb *r, const ReverbSettings *s, bool snap) {
  const EffectClock *clock = &r->clock;
  tap_tick(&r->predelay, clock, s->predelay_seconds, (LEAST_DELAY_FRAMES + 0.01) / clock->rate,
           snap);
  const float longest =
      minf(SMALLEST_SECONDS * exp2_of(SIZE_OCTAVES * s->size), s->decay_seconds / PASSES_A_DECAY);
  const bool leapt = read_head_follow(&r->longest, longest, snap);
  move_lines(r, leapt, snap);

  bool moved = follow_setting(&r->decay_seconds, s->decay_seconds, clock->lag, snap);
  moved |= follow_setting(&r->tone_hertz, s->tone_hertz, clock->lag, snap);
  Quad shared = r->shared.to;
  if (moved || r->designed_seconds != r->longest.seconds) {
    shared[INPUT_GAIN] = design_decay(r, snap);
    shared[TONE_POLE] = one_pole(clock, INPUT_TONE_RATIO * r->tone_hertz.now);
    shared[RUMBLE_POLE] = one_pole(clock, RUMBLE_HERTZ);
  } else {
    for (ReverbQuad *quad = r->quad; quad < r->quad + REVERB_QUADS; quad++) {
      ramp_to(&quad->gain, quad->gain.to, clock, true);
      ramp_to(&quad->pole, quad->pole.to, clock, true);
    }
  }
  shared[OLD_SHARE] = r->longest.old_share;
  if (leapt) r->shared.to[OLD_SHARE] = shared[OLD_SHARE];
  ramp_to(&r->shared, shared, clock, snap);
}

void reverb_start(Reverb *r, const ReverbSettings *settings) {
  delay_lines_clear(&r->early);
  delay_lines_clear(&r->diffuser);
  delay_lines_clear(&r->network);
  for (int q = 0; q < REVERB_QUADS; q++)
    r->quad[q] = (ReverbQuad){.phase = 1.9f * LINE_LENGTH[REVERB_QUADS - 1 - q] - 1};
  r->toned = r->rumble = (Quad){0};
  memset(r->run_in, 0, sizeof r->run_in);
  memset(r->run_out, 0, sizeof r->run_out);
  r->longest = read_head_make(&r->clock, SIZE_TOP_SPEED);
  update(r, settings, true);
}

void reverb_tick(Reverb *r, const ReverbSettings *settings) { update(r, settings, false); }

// The Hadamard matrix, which mixes four channels evenly. It doubles their level.
static inline void hadamard(Quad x[4]) {
  const Quad a = x[0] + x[1], b = x[0] - x[1], c = x[2] + x[3], d = x[2] - x[3];
  x[0] = a + c;
  x[1] = b + d;
  x[2] = a - c;
  x[3] = b - d;
}

// Spreads the waiting run over four channels, each of which is a vector of its four frames.
static inline void diffuse(Reverb *r, Quad x[4]) {
  for (int side = 0; side < 2; side++)
    x[side] =
        (Quad){r->run_in[0][side], r->run_in[1][side], r->run_in[2][side], r->run_in[3][side]};
  x[2] = x[0];
  x[3] = -x[1];
  const DelayLines lines = r->diffuser; // a copy, which no store to the lines can change
  for (int first = 0; first < 4 * DIFFUSER_STAGES; first += 4) {
#pragma GCC unroll 4
    for (int n = 0; n < 4; n++) {
      const Quad delayed = delay_lines_read_run(&lines, first + n, r->diffuser_frames[first + n]);
      delay_lines_write_run(&lines, first + n, x[n]);
      x[n] = delayed * (n == 1 ? -0.5f : 0.5f);
    }
    hadamard(x);
  }
  delay_lines_advance(&r->diffuser, 4);
}

// Reads a run from each of four lines, and takes from it what one pass loses.
static inline void read_lines(ReverbQuad *quad, const DelayLines *lines, int first,
                              const Ramp *shared, int into_tick, Quad x[4]) {
  delay_lines_read_runs(lines, first, ramp_at(&quad->delay, into_tick), quad->delay.slope, x);
  if (shared->from[OLD_SHARE] > 0) {
    Quad old[4];
    delay_lines_read_runs(lines, first, ramp_at(&quad->old_delay, into_tick), quad->old_delay.slope,
                          old);
#pragma GCC unroll 4
    for (int n = 0; n < 4; n++) x[n] += ramp_at(shared, into_tick + n)[OLD_SHARE] * (old[n] - x[n]);
  }
  Quad gain = ramp_at(&quad->gain, into_tick), pole = ramp_at(&quad->pole, into_tick),
       y = quad->damped;
#pragma GCC unroll 4
  for (int n = 0; n < 4; n++) {
    x[n] = y = gain * x[n] + pole * y;
    gain += quad->gain.slope;
    pole += quad->pole.slope;
  }
  quad->damped = y;
  transpose_quads(x);
}

// Takes the run that began at `into_tick` through the diffuser and the network.
static void circulate(Reverb *r, int into_tick) {
  const DelayLines lines = r->network;
  Quad input[4], x[REVERB_QUADS][4], left = {0}, right = {0};
  diffuse(r, input);
#pragma GCC unroll 4
  for (int q = 0; q < REVERB_QUADS; q++) {
    read_lines(&r->quad[q], &lines, 4 * q, &r->shared, into_tick, x[q]);
#pragma GCC unroll 4
    for (int n = 0; n < 4; n++) {
      left += LEFT_SIGN[q][n] * x[q][n];
      right += RIGHT_SIGN[q][n] * x[q][n];
    }
    hadamard(x[q]);
  }
  // The same matrix across the quads makes one of 16 by 16.
#pragma GCC unroll 4
  for (int n = 0; n < 4; n++) {
    Quad across[REVERB_QUADS] = {x[0][n], x[1][n], x[2][n], x[3][n]};
    hadamard(across);
#pragma GCC unroll 4
    for (int q = 0; q < REVERB_QUADS; q++)
      delay_lines_write_run(&lines, 4 * q + n,
                            0.25f * across[(q + 1) % REVERB_QUADS] + INPUT_SIGN[q][n] * input[n]);
  }
  delay_lines_advance(&r->network, 4);
#pragma GCC unroll 4
  for (int n = 0; n < 4; n++) {
    r->run_out[n][0] = left[n];
    r->run_out[n][1] = right[n];
  }
}

void reverb_process(Reverb *r, Stereo *audio, int into_tick, int frames) {
  for (int n = 0; n < frames; n++, into_tick++) {
    const Quad shared = ramp_at(&r->shared, into_tick);
    const Quad late = tap_read(&r->predelay, &r->early, into_tick) * (0.25f * shared[INPUT_GAIN]);
    r->toned += shared[TONE_POLE] * ((Quad){audio[n][0], audio[n][1]} - r->toned);
    r->rumble += shared[RUMBLE_POLE] * (r->toned - r->rumble);
    const Quad filtered = r->toned - r->rumble;
    const int slot = into_tick & 3;
#pragma GCC unroll 2
    for (int side = 0; side < 2; side++) {
      delay_lines_write(&r->early, side, filtered[side]);
      r->run_in[slot][side] = late[side];
      audio[n][side] = r->run_out[slot][side];
    }
    delay_lines_advance(&r->early, 1);
    if (slot == 3) circulate(r, into_tick - 3);
  }
}

int reverb_memory(const Reverb *r) {
  return (int)tap_frames(&r->predelay) + 2 * r->diffuser.length + r->network.length;
}
