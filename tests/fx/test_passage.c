// What the effect does to a track's sound on its way through: the dry path, the bypass, shared
// buffers, bad input, silence, and the same samples every time.
#include <stdlib.h>
#include <string.h>

#include "core/kernel/select.h"
#include "tests/fx/insert.h"

#define CHAOTIC "shake=20, damping=0.3, mix=0.7, "
#define WITH_EFFECTS "chorus_mix=0.3, delay_mix=0.3, delay_time=0.05, reverb_mix=0.3, "
#define EVERYTHING                                                                                 \
  CHAOTIC WITH_EFFECTS "focus=0.5, fold=0.3, saturation=0.3, sub=0.3, filter=1, shake_steady=0.5," \
                       "mod1_source=Input level, mod1_target=Cutoff, mod1_amount=0.3, "

static void assert_same(Signal a, Signal b) {
  assert_int_equal(a.frames, b.frames);
  assert_true(peak_of(a) > 0.01);
  assert_memory_equal(a.x, b.x, a.frames * sizeof *a.x);
}

static void assert_passes_whole(Insert *insert, Signal left, Signal right) {
  const size_t late = insert_latency(insert), frames = left.frames - late;
  const Signal output = insert_play_pair(insert, left, right);
  assert_memory_equal(output.x + late, left.x, frames * sizeof(float));
  if (insert->channels == 2)
    assert_memory_equal(insert->right.x + late, right.x, frames * sizeof(float));
}

// From the least float there is to far above full scale, and both zeros.
static Signal of_every_size(void) {
  float *x;
  const Signal signal = blank(0.1, &x), random = noise(0.5, 0.1);
  for (size_t n = 0; n < signal.frames; n++) x[n] = ldexpf(random.x[n], (int)(n % 200) - 155);
  return signal;
}

static void dry_and_bypassed_sound_passes_bit_for_bit(void **uri) {
  static const char *const WAYS[] = {"mix=0", "enabled=0"};
  for (size_t n = 0; n < COUNT_OF(WAYS); n++) {
    assert_passes_whole(insert_open(*uri, "gain=-12, %s", WAYS[n]), of_every_size(), noise(3, 0.1));
    Insert *insert = insert_open(*uri, EVERYTHING "drive=0.5");
    insert_play(insert, noise(0.1, 0.2));
    insert_set(insert, WAYS[n]);
    insert_play(insert, noise(0.1, 0.1));
    assert_passes_whole(insert, noise(3, 0.1), of_every_size());
  }
}

static void the_latency_is_within_a_millisecond_from_44100_hz_up(void **uri) {
  static const double RATES[] = {8000, 44100, 48000, 96000, 384000};
  for (size_t n = 0; n < COUNT_OF(RATES); n++) {
    Insert *insert = insert_open_at(RATES[n], *uri, "mix=0");
    assert_between((double)insert_latency(insert), 1, fmax(RATES[n], 44100) / 1000);
    assert_passes_whole(insert, noise(0.1, 0.02), tap(0.02));
  }
}

// Far above its modes the bob stands still, so the pickup that hears acceleration gives the input
// back. A tenth of a frame's error would show.
static void the_wet_sound_is_in_time_with_the_dry(void **uri) {
  static const double RATES[] = {44100, 48000, 96000, 192000};
  for (size_t n = 0; n < COUNT_OF(RATES); n++) {
    Insert *insert =
        insert_open_at(RATES[n], *uri, "frequency=25, damping=0.4, bright=1, shake=-20, width=0");
    const Signal input = tone(4700, 0.25, 1), dry = signal_part(input, 0.8, 0.9);
    const Signal wet = signal_part(insert_play(insert, input), 0.8, 1);
    assert_above(correlation(dry, (Signal){wet.x + insert_latency(insert), dry.frames, dry.rate}),
                 cos(2 * M_PI * 4700 / HOST_RATE / 10));
  }
}

static void only_the_wet_sound_is_limited(void **uri) {
  assert_between(peak_of(insert_play(insert_open(*uri, "gain=12"), noise(1, 0.3))), 0.9, 1);
  assert_above(peak_of(insert_play(insert_open(*uri, "mix=0.5"), noise(4, 0.3))), 3);
}

static void nothing_that_a_host_does_clicks(void **uri) {
  static const char *const PATCHES[] = {"", WITH_EFFECTS, "mode=Poly"};
  static const char *const CHANGES[] = {"enabled=0", "enabled=1", "mix=0", "mix=1", NULL};
  for (size_t p = 0; p < COUNT_OF(PATCHES); p++) {
    Insert *insert = insert_open(*uri, "damping=0.5, shake=0, %s", PATCHES[p]);
    host_add_midi(insert->host, 0, 0x90, 57, 100);
    const Signal input = tone(150, 0.25, 0.3);
    Signal before = insert_play(insert, input);
    for (size_t n = 0; n < COUNT_OF(CHANGES); n++) {
      if (CHANGES[n])
        insert_set(insert, CHANGES[n]);
      else
        host_add_transport(insert->host, 77, 1, 120);
      const Signal after = insert_play(insert, input);
      assert_below(click_db(joined(signal_part(before, 0.2, 1), after)), -65);
      assert_above(level_db(signal_part(after, 0.2, 1)), -30);
      before = after;
    }
  }
}

static void buffers_may_be_shared_in_every_way(void **unused) {
  (void)unused;
  const Signal left = noise(0.1, 0.2), right = tone(200, 0.2, 0.2);
  for (int one_input = 0; one_input <= 1; one_input++) {
    Insert *insert = insert_open(SWIPPLE_FX_URI, CHAOTIC);
    const Signal first = insert_play_pair(insert, left, one_input ? left : right);
    const Signal second = insert->right;
    for (int in_place = 0; in_place <= 2; in_place++) { // 2 crosses the sides
      insert = insert_open(SWIPPLE_FX_URI, CHAOTIC);
      for (int side = 0; in_place && side < 2; side++)
        insert->in[side] = insert->out[side ^ (in_place - 1)];
      if (one_input) insert->in[1] = insert->in[0];
      insert_connect(insert);
      assert_same(insert_play_pair(insert, left, one_input ? left : right), first);
      assert_same(insert->right, second);
    }
  }
  const Signal apart = insert_play(insert_open(SWIPPLE_FX_MONO_URI, CHAOTIC), left);
  Insert *insert = insert_open(SWIPPLE_FX_MONO_URI, CHAOTIC);
  insert->in[0] = insert->out[0];
  insert_connect(insert);
  assert_same(insert_play(insert, left), apart);
}

static Signal held_at(float value, double seconds) {
  float *x;
  const Signal signal = blank(seconds, &x);
  for (size_t n = 0; n < signal.frames; n++) x[n] = value;
  return signal;
}

static void it_recovers_from_any_input(void **uri) {
  static const float LEVELS[] = {NAN, INFINITY, -INFINITY, 3e38f, 100, 1};
  for (size_t n = 0; n <= COUNT_OF(LEVELS); n++) {
    Insert *insert = insert_open(*uri, "damping=0.4, mix=0.5, focus=0.5, filter=1, cutoff=9000, "
                                       "reverb_mix=0.2, reverb_decay=0.3");
    const double usual = level_db(insert_play(insert, noise(0.1, 0.5)));
    const Signal bad = n < COUNT_OF(LEVELS) ? held_at(LEVELS[n], 0.3) : noise(100, 0.3);
    assert_true(isfinite(peak_of(insert_play(insert, bad))));
    insert_set(insert, "mix=1");
    const Signal after = signal_part(insert_play(insert, noise(0.1, 1.2)), 0.1, 1.2);
    assert_below(peak_of(after), 1);
    assert_near(level_db(signal_part(after, 0.6, 1.1)), usual + 3, 3);
  }
}

static void an_offset_in_the_input_does_not_lean_the_pendulum(void **uri) {
  const Signal clean = tone(150, 0.1, 1.5);
  const Signal offset = summed(clean, held_at(0.5f, 1.5));
  const Signal straight = insert_play(insert_open(*uri, "damping=0.5"), clean);
  const Signal found = insert_play(insert_open(*uri, "damping=0.5"), offset);
  assert_above(correlation(signal_part(straight, 1, 1.5), signal_part(found, 1, 1.5)), 0.999);
}

static void silence_gives_silence_before_a_sound_and_after_its_ring(void **uri) {
  static const char *const PATCHES[] = {"",
                                        "sub=0.5",
                                        "sync=0.5",
                                        "formant=3",
                                        "shake_steady=1",
                                        "shake_angle=90, focus=1",
                                        "fold=0.5, saturation=0.5, fold_symmetry=0.5, filter=1"};
  for (size_t n = 0; n < COUNT_OF(PATCHES); n++) {
    Insert *insert = insert_open(*uri, "%s", PATCHES[n]);
    assert_true(peak_of(insert_play(insert, blank(0.2, NULL))) == 0);
    assert_above(level_db(insert_play(insert, noise(0.1, 0.2))), -40);
    assert_true(peak_of(signal_part(insert_play(insert, blank(1.5, NULL)), 1.2, 1.5)) == 0);
  }
}

// The pause is long enough for the pendulums to fall asleep, and they wake within a block.
static Signal take_of(const char *uri, const char *settings, uint32_t block) {
  Insert *insert = insert_open(uri, "%s", settings);
  insert->block = block;
  for (uint8_t key = 50; key < 66; key += 3) host_add_midi(insert->host, 0, 0x90, key, 100);
  const Signal phrase = noise(0.1, 0.1003);
  const Signal first = insert_play(insert, joined(phrase, blank(0.7, NULL)));
  insert_set(insert, "damping=0.25, shake_angle=60");
  const Signal second = insert_play(insert, joined(blank(0.0507, NULL), phrase));
  insert_set(insert, "enabled=0");
  const Signal third = insert_play(insert, phrase);
  insert_set(insert, "enabled=1");
  return joined(joined(first, second), joined(third, insert_play(insert, phrase)));
}

static void the_samples_are_the_same_on_every_kernel_and_at_every_block_size(void **uri) {
  static const char *const PATCHES[] = {CHAOTIC, EVERYTHING, EVERYTHING "mode=Poly"};
  static const uint32_t BLOCKS[] = {1, 37, 8192};
  const KernelList kernels = kernels_available();
  for (size_t p = 0; p < COUNT_OF(PATCHES); p++) {
    const Signal take = take_of(*uri, PATCHES[p], 512);
    float *expected = malloc(take.frames * sizeof *expected);
    memcpy(expected, take.x, take.frames * sizeof *expected);
    for (size_t n = 0; n < COUNT_OF(BLOCKS); n++) {
      setenv("SWIPPLE_KERNEL", kernels.kernel[n % (size_t)kernels.count]->name, true);
      assert_same(take_of(*uri, PATCHES[p], BLOCKS[n]), (Signal){expected, take.frames, take.rate});
    }
    unsetenv("SWIPPLE_KERNEL");
    free(expected);
  }
}

static void a_start_after_a_pause_replays_the_take(void **uri) {
  Signal takes[2];
  for (int n = 0; n < 2; n++) {
    Insert *insert = insert_open(*uri, EVERYTHING);
    insert_play(insert, joined(tone(100 + 200 * n, 0.3, 0.1 + 0.0513 * n), noise(1e-4, 0.01)));
    host_add_transport(insert->host, 0, 1, 120);
    takes[n] = signal_part(insert_play(insert, noise(0.1, 0.3)), 0.01, 1);
  }
  assert_same(takes[0], takes[1]);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FOR_BOTH_EFFECTS(dry_and_bypassed_sound_passes_bit_for_bit),
      FOR_BOTH_EFFECTS(the_latency_is_within_a_millisecond_from_44100_hz_up),
      FOR_BOTH_EFFECTS(the_wet_sound_is_in_time_with_the_dry),
      FOR_BOTH_EFFECTS(only_the_wet_sound_is_limited),
      FOR_BOTH_EFFECTS(nothing_that_a_host_does_clicks),
      cmocka_unit_test(buffers_may_be_shared_in_every_way),
      FOR_BOTH_EFFECTS(it_recovers_from_any_input),
      FOR_BOTH_EFFECTS(an_offset_in_the_input_does_not_lean_the_pendulum),
      FOR_BOTH_EFFECTS(silence_gives_silence_before_a_sound_and_after_its_ring),
      FOR_BOTH_EFFECTS(the_samples_are_the_same_on_every_kernel_and_at_every_block_size),
      FOR_BOTH_EFFECTS(a_start_after_a_pause_replays_the_take)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
