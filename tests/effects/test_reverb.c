// The reverb alone, measured from its response to an impulse. It prints the manual's figures.
#include <stdlib.h>

#include "core/effects/reverb.h"
#include "core/params/effect_times.h"
#include "tests/effects/track.h"

static Track response(double rate, double seconds, ReverbSettings settings) {
  const Track track = track_impulse(rate, seconds);
  RUN_BLOCK(Reverb, reverb, track, settings, 0);
  return track;
}

// By Schroeder's backward integration, from -5 to -35 dB.
static double decay_seconds(Track track, double hertz) {
  const Signal left = band_of(track_side(track, LEFT), hertz);
  const Signal right = band_of(track_side(track, RIGHT), hertz);
  double total = 0, so_far = 0;
  for (size_t n = 0; n < left.frames; n++) total += left.x[n] * left.x[n] + right.x[n] * right.x[n];
  int frames = 0;
  for (size_t n = left.frames; n-- > 0;) {
    so_far += (left.x[n] * left.x[n] + right.x[n] * right.x[n]) / total;
    frames += so_far > pow(10, -3.5) && so_far < pow(10, -0.5);
  }
  return 2 * frames / left.rate;
}

static void it_rings_for_its_time_at_every_size_and_rate(void **unused) {
  (void)unused;
  static const struct {
    double rate;
    ReverbSettings settings;
  } cases[] = {
      {48000, {0.2f, 1, 1500, 0}}, {48000, {0.5f, 0, 20000, 0.25f}}, {48000, {2.2f, 0.5f, 6000, 0}},
      {44100, {1, 1, 6000, 0}},    {48000, {8, 0, 1500, 0}},         {22050, {30, 1, 20000, 0}},
      {8000, {30, 0, 6000, 0}},    {8000, {2, 0.5f, 6000, 0}},       {384000, {1, 0.5f, 6000, 0}}};
  for (size_t n = 0; n < COUNT_OF(cases); n++) {
    const double decay = cases[n].settings.decay_seconds;
    const Track track = response(cases[n].rate, decay + 0.4, cases[n].settings);
    const double ratio = decay_seconds(track, 1000) / decay;
    const double alike = correlation(track_side(track, LEFT), track_side(track, RIGHT));
    print_message("%g s at %g Hz: time x %.2f, correlation %.2f\n", decay, cases[n].rate, ratio,
                  alike);
    assert_near(ratio, 1, 0.15);
    assert_near(alike, 0, 0.1);
    assert_near(level_db(track_side(track, LEFT)), level_db(track_side(track, RIGHT)), 0.5);
  }
}

static void tone_shortens_the_treble_as_stated(void **unused) {
  (void)unused;
  const Track track = response(RIG_RATE, 3, (ReverbSettings){2, 0.5f, 3000, 0});
  for (int hertz = 250; hertz <= 4000; hertz *= 4)
    assert_between(decay_seconds(track, hertz) / reverb_seconds_at((float)hertz, 2, 3000), 0.9,
                   hertz < 3000 ? 1.1 : 1.35);
}

// Abel and Huang's measure: the share of samples beyond one deviation, against that of noise.
static double echo_density(Signal signal) {
  const double deviation = pow(10, level_db(signal) / 20);
  int beyond = 0;
  for (size_t n = 0; n < signal.frames; n++) beyond += fabsf(signal.x[n]) > deviation;
  return beyond / (0.3173 * (double)signal.frames);
}

// The geometric mean of the power from 200 Hz to 2 kHz over its mean, against that of noise.
static double flatness(Signal signal) {
  const Spectrum s = spectrum_of(signal);
  const size_t first = (size_t)(200 / s.bin_hertz), end = 10 * first;
  double logs = 0, sum = 0;
  for (size_t bin = first; bin < end; bin++) {
    logs += log(s.power[bin]) / (double)(end - first);
    sum += s.power[bin] / (double)(end - first);
  }
  free(s.power);
  return exp(logs) / sum / 0.5615;
}

// The largest autocorrelation at lags from 1 to 250 ms. An echo that repeats shows in it.
static double flutter(Signal tail) {
  const size_t length = (size_t)tail.rate / 4;
  double largest = 0;
  for (size_t lag = length / 250; lag < length; lag++)
    largest = fmax(largest, fabs(correlation((Signal){tail.x, length, tail.rate},
                                             (Signal){tail.x + lag, length, tail.rate})));
  return largest;
}

static void the_tail_is_dense_flat_and_smooth(void **unused) {
  (void)unused;
  for (int half = 0; half <= 2; half++) {
    const ReverbSettings settings = {4, 0.5f * (float)half, 20000, 0};
    const Signal left = track_side(response(RIG_RATE, 3, settings), LEFT);
    double sparsest = 1, bumpiest = 0;
    for (int n = 0; n < 40; n++) {
      const double from = 0.05 + 0.02 * n, later = 0.3 + 0.04 * n;
      sparsest = fmin(sparsest, echo_density(signal_part(left, from, from + 0.02)));
      const double middle = level_db(signal_part(left, later + 0.02, later + 0.04));
      bumpiest = fmax(bumpiest, fabs(middle - level_db(signal_part(left, later, later + 0.06))));
    }
    const double flat = flatness(signal_part(left, 0.5, 2.5));
    const Signal low_rate = track_side(response(12000, 1, settings), LEFT);
    const double repeats = flutter(signal_part(low_rate, 0.2, 1));
    print_message("size %g: density from 50 ms %.2f, flatness %.2f, bumps %.1f dB, flutter %.2f\n",
                  settings.size, sparsest, flat, bumpiest, repeats);
    assert_above(sparsest, 0.85);
    assert_above(flat, 0.85);
    assert_below(bumpiest, 1.2);
    assert_below(repeats, 0.2);
  }
}

static void predelay_only_moves_the_start(void **unused) {
  (void)unused;
  const Track soon = response(RIG_RATE, 1, (ReverbSettings){1, 0.5f, 6000, 0});
  const Track late = response(RIG_RATE, 1, (ReverbSettings){1, 0.5f, 6000, 0.25f});
  assert_true(peak_of(signal_part(track_side(late, LEFT), 0, 0.25)) == 0);
  assert_near(stereo_level_db(late, 0.25, 0.28), stereo_level_db(soon, 0, 0.03), 1);
}

// Were the lines to glide to their new lengths, the tail would fall by an octave.
static void a_leap_in_size_keeps_the_tail_and_its_pitch(void **unused) {
  (void)unused;
  ReverbSettings settings = {10, 0.25f, 6000, 0};
  const Track track = track_sine(3, 500);
  for (int n = RIG_RATE / 2; n < track.frames; n++)
    track.frame[n][0] = track.frame[n][1] *= smoothstep(2 - 2.0f * (float)n / RIG_RATE);
  RUN_BLOCK(Reverb, reverb, track, settings, settings.size = now < 1.5f ? 0.25f : 0.75f);
  const Signal left = track_side(track, LEFT);
  assert_above(band_db(signal_part(left, 2, 3), 485, 515), -0.5);
  assert_near(stereo_level_db(track, 1.6, 2), stereo_level_db(track, 1.1, 1.5) - 3, 4);
  assert_below(click_db(signal_part(left, 1.2, 2)), -85);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(it_rings_for_its_time_at_every_size_and_rate),
                                     cmocka_unit_test(tone_shortens_the_treble_as_stated),
                                     cmocka_unit_test(the_tail_is_dense_flat_and_smooth),
                                     cmocka_unit_test(predelay_only_moves_the_start),
                                     cmocka_unit_test(a_leap_in_size_keeps_the_tail_and_its_pitch)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
