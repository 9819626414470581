#include "core/effects/chorus.h"

#define LONGEST_SECONDS 0.025f
#define WIDEST_SWING_SECONDS 0.0045f
#define STEADY_DETUNE_HERTZ 1.0f // above this rate the swing narrows, and the detune stops growing
#define BASS_HERTZ 110.0f
#define LOWEST_BASS_HERTZ 10.0f
#define LEAST_MIDDLE 0.4f

// Left, right, left, right. The voices of a pair swing in opposition, so the pitch stays centred.
static const Quad CENTRE_SECONDS = {0.0097f, 0.0113f, 0.0179f, 0.0151f};
static const Quad RATE_RATIO = {1, 1, 0.73f, 0.73f};
static const Quad FIRST_PHASE = {0, -1, 0.6f, -0.4f};

enum { MIDDLE_GAIN, SIDE_GAIN, BASS_GAIN, BASS_POLE };

bool chorus_init(Chorus *chorus, EffectClock clock) {
  *chorus = (Chorus){.clock = clock};
  return delay_lines_init(&chorus->lines, 4, (int)(LONGEST_SECONDS * clock.rate));
}

void chorus_free(Chorus *chorus) { delay_lines_free(&chorus->lines); }

// While there is dry sound, the voices go mostly to the side, which a mono sum drops, so that they
// cannot cancel it. The bass is not delayed at all: it makes up what the mix takes from the dry
// bass. Both measures end as the mix reaches 1.
static Quad shape_at(const EffectClock *clock, float mix) {
  const float squared = mix * mix, middle = maxf(LEAST_MIDDLE, squared);
  const SinCos half = sin_cos(mix * (PI / 4));
  Quad values = {0};
  values[MIDDLE_GAIN] = middle * (float)sqrt(0.125);
  values[SIDE_GAIN] = sqrtf((2 - middle * middle) * 0.125f);
  values[BASS_GAIN] = (float)(half.sin / half.cos) * minf(1, 20 * (1 - mix));
  values[BASS_POLE] = one_pole(clock, LOWEST_BASS_HERTZ + BASS_HERTZ * (1 - squared * squared));
  return values;
}

static void update(Chorus *c, const ChorusSettings *settings, bool snap) {
  const EffectClock *clock = &c->clock;
  const bool mix_moved = follow_setting(&c->mix, settings->mix, clock->lag, snap);
  ramp_to(&c->shape, mix_moved ? shape_at(clock, c->mix.now) : c->shape.to, clock, snap);

  // These two move the delays, and so bend the pitch: they must take their time.
  follow_setting(&c->hertz, settings->hertz, clock->lag / 8, snap);
  follow_setting(&c->depth, settings->depth, clock->lag / 8, snap);
  const float speed = c->hertz.now / STEADY_DETUNE_HERTZ;
  const float swing = c->depth.now * WIDEST_SWING_SECONDS / sqrtf(1 + speed * speed);
  const Quad wave = advance_sines(&c->phase, RATE_RATIO * (c->hertz.now * clock->tick_seconds));
  ramp_to(&c->delays, (CENTRE_SECONDS + swing * wave) * clock->rate, clock, snap);
}

void chorus_start(Chorus *chorus, const ChorusSettings *settings) {
  *chorus = (Chorus){.clock = chorus->clock, .lines = chorus->lines, .phase = FIRST_PHASE};
  delay_lines_clear(&chorus->lines);
  update(chorus, settings, true);
}

void chorus_tick(Chorus *chorus, const ChorusSettings *settings) {
  update(chorus, settings, false);
}

void chorus_process(Chorus *c, Stereo *audio, int into_tick, int frames) {
  // Copies, which no store to the lines can be taken to change.
  DelayLines lines = c->lines;
  Quad bass = c->bass, lower_bass = c->lower_bass;
  for (int n = 0; n < frames; n++) {
    const Quad shape = ramp_at(&c->shape, into_tick + n);
    const Quad voice = delay_lines_read_quad(&lines, 0, ramp_at(&c->delays, into_tick + n));
    const Quad input = {audio[n][0], audio[n][1], audio[n][0], audio[n][1]};
    bass += shape[BASS_POLE] * (input - bass);
    lower_bass += shape[BASS_POLE] * (input - bass - lower_bass);
#pragma GCC unroll 4
    for (int line = 0; line < 4; line++)
      delay_lines_write(&lines, line, (input - bass - lower_bass)[line]);
    delay_lines_advance(&lines, 1);

    const Quad own = voice + __builtin_shufflevector(voice, voice, 2, 3, 0, 1);
    const Quad other = __builtin_shufflevector(own, own, 1, 0, 3, 2);
    const Quad wet = shape[MIDDLE_GAIN] * (own + other) + shape[SIDE_GAIN] * (own - other) +
                     shape[BASS_GAIN] * bass;
    memcpy(audio[n], &wet, sizeof(Stereo));
  }
  c->lines = lines;
  c->bass = bass;
  c->lower_bass = lower_bass;
}

int chorus_memory(const Chorus *chorus) { return chorus->lines.length; }
