#include "core/effects/reverb.h"

#include "core/params/effect_times.h"

#define LONGEST_PREDELAY_SECONDS 0.25f
#define LEAST_DELAY_FRAMES 2 // that an interpolated read allows
#define DIFFUSER_SECONDS 0.02f
#define SMALLEST_SECONDS 0.06f // of the longest line
#define SIZE_OCTAVES 2.0f
#define LARGEST_SECONDS 0.24f
#define PASSES_A_DECAY 4 // at least: with fewer, the lines would be heard as single echoes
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
static const Quad INPUT_SIGN[REVERB_QUADS] = {
    {1, 1, -1, 1}, {1, -1, 1, 1}, {-1, 1, 1, 1}, {1, 1, 1, -1}};

// The two sides' signs agree for half of the lines, short and long alike, so the sides are
// uncorrelated at any decay.
static const Quad LEFT_SIGN[REVERB_QUADS] = {
    {1, 1, 1, -1}, {1, -1, 1, 1}, {-1, -1, 1, -1}, {1, -1, 1, 1}};
static const Quad RIGHT_SIGN[REVERB_QUADS] = {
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
        1 + (int)(DIFFUSER_MILLISECONDS[line / 4][line % 4] * 0.001f * clock.rate);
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

// Gives each line the low-pass that loses, in one pass, what the decay asks for in the bass and at
// 1 kHz. Returns the input's gain, with which the tail has the power of the input near 1 kHz.
static float design_decay(Reverb *r, bool snap) {
  const float decay = r->decay_seconds.now;
  const float bass_share = decay / reverb_seconds_at(0, decay, r->tone_hertz.now);
  const float half_angle = (float)sin_cos(PI * REVERB_DECAY_HERTZ / r->clock.rate).sin;
  const float squared = half_angle * half_angle;
  // The mean loss of cubic interpolation at 1 kHz, in octaves of level. It counts at low rates.
  const float interpolation = 0.289f * squared * squared;
  float kept = 0;
  for (int q = 0; q < REVERB_QUADS; q++) {
    Quad gain, pole;
    for (int n = 0; n < 4; n++) {
      const float whole = SIXTY_DB_OCTAVES * LINE_LENGTH[q][n] * (float)r->longest.seconds / decay;
      const float loss = maxf(whole - interpolation, whole / 2);
      const float bass = exp2_of(-loss * bass_share), middle = exp2_of(-loss);
      const float steepness = maxf(bass * bass / (middle * middle) - 1, 0) / squared;
      const float through = 2 / (1 + sqrtf(1 + steepness));
      gain[n] = bass * through;
      pole[n] = 1 - through;
      kept += middle * middle / REVERB_LINES;
    }
    ramp_to(&r->quad[q].gain, gain, &r->clock, snap);
    ramp_to(&r->quad[q].pole, pole, &r->clock, snap);
  }
  r->designed_seconds = r->longest.seconds;
  return sqrtf((1 - kept) / kept);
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
  for (int side = 0; side < 2; side++) r->toned[side] = r->rumble[side] = 0;
  r->longest = read_head_make(&r->clock, SIZE_TOP_SPEED);
  update(r, settings, true);
}

void reverb_tick(Reverb *r, const ReverbSettings *settings) { update(r, settings, false); }

// The Hadamard matrix, which mixes four channels evenly. It doubles their level.
static inline Quad hadamard(Quad x) {
  x = __builtin_shufflevector(x, x, 1, 0, 3, 2) + x * (Quad){1, -1, 1, -1};
  return __builtin_shufflevector(x, x, 2, 3, 0, 1) + x * (Quad){1, 1, -1, -1};
}

static inline Quad diffuse(Reverb *r, Quad x) {
#pragma GCC unroll 5
  for (int first = 0; first < 4 * DIFFUSER_STAGES; first += 4) {
    const int *frames = r->diffuser_frames + first;
    const Quad delayed = {delay_lines_read_whole(&r->diffuser, first, frames[0]),
                          delay_lines_read_whole(&r->diffuser, first + 1, frames[1]),
                          delay_lines_read_whole(&r->diffuser, first + 2, frames[2]),
                          delay_lines_read_whole(&r->diffuser, first + 3, frames[3])};
    delay_lines_write_quad(&r->diffuser, first, x);
    x = hadamard(delayed) * (Quad){0.5f, -0.5f, 0.5f, 0.5f};
  }
  delay_lines_advance(&r->diffuser);
  return x;
}

// Filters and delays a frame, and spreads it over the diffuser's four channels.
static inline Quad take_in(Reverb *r, const Stereo input, Quad shared, int into_tick) {
  Stereo late;
#pragma GCC unroll 2
  for (int side = 0; side < 2; side++) {
    late[side] = tap_read(&r->predelay, &r->early, side, into_tick);
    const float toned = r->toned[side] += shared[TONE_POLE] * (input[side] - r->toned[side]);
    r->rumble[side] += shared[RUMBLE_POLE] * (toned - r->rumble[side]);
    delay_lines_write(&r->early, side, toned - r->rumble[side]);
  }
  delay_lines_advance(&r->early);
  return (Quad){late[0], late[1], late[0], -late[1]} * (0.25f * shared[INPUT_GAIN]);
}

static inline void circulate(Reverb *r, Quad input, float old_share, int into_tick, Stereo output) {
  Quad x[REVERB_QUADS], left = {0}, right = {0};
#pragma GCC unroll 4
  for (int q = 0; q < REVERB_QUADS; q++) {
    ReverbQuad *quad = &r->quad[q];
    Quad read = delay_lines_read_quad(&r->network, 4 * q, ramp_at(&quad->delay, into_tick));
    if (old_share > 0) {
      const Quad old = ramp_at(&quad->old_delay, into_tick);
      read += old_share * (delay_lines_read_quad(&r->network, 4 * q, old) - read);
    }
    quad->damped =
        ramp_at(&quad->gain, into_tick) * read + ramp_at(&quad->pole, into_tick) * quad->damped;
    left += LEFT_SIGN[q] * quad->damped;
    right += RIGHT_SIGN[q] * quad->damped;
    x[q] = hadamard(quad->damped) * 0.25f;
  }
  // The same matrix across the quads makes one of 16 by 16, which keeps the power.
  const Quad a = x[0] + x[1], b = x[0] - x[1], c = x[2] + x[3], d = x[2] - x[3];
  const Quad mixed[REVERB_QUADS] = {b + d, a - c, b - d, a + c};
#pragma GCC unroll 4
  for (int q = 0; q < REVERB_QUADS; q++)
    delay_lines_write_quad(&r->network, 4 * q, mixed[q] + INPUT_SIGN[q] * input);
  delay_lines_advance(&r->network);
  output[0] = (left[0] + left[2]) + (left[1] + left[3]);
  output[1] = (right[0] + right[2]) + (right[1] + right[3]);
}

void reverb_process(Reverb *r, Stereo *audio, int into_tick, int frames) {
  Quad input[SPAN_FRAMES];
  for (int n = 0; n < frames; n++)
    input[n] = diffuse(r, take_in(r, audio[n], ramp_at(&r->shared, into_tick + n), into_tick + n));
  for (int n = 0; n < frames; n++)
    circulate(r, input[n], ramp_at(&r->shared, into_tick + n)[OLD_SHARE], into_tick + n, audio[n]);
}

int reverb_memory(const Reverb *r) {
  return (int)tap_frames(&r->predelay) + 2 * r->diffuser.length + r->network.length;
}
