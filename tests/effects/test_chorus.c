// The chorus alone: its width, its detune, and what it leaves of a mono sum.
#include "core/effects/chorus.h"
#include "tests/effects/track.h"

// With the dry sound added, at equal power.
static Track chorused(Track dry, ChorusSettings settings) {
  const Track track = track_silent(RIG_RATE, (dry.frames - 1.0) / RIG_RATE);
  memcpy(track.frame, dry.frame, (size_t)dry.frames * sizeof(Stereo));
  RUN_BLOCK(Chorus, chorus, track, settings, 0);
  const SinCos turn = sin_cos(settings.mix * PI / 2);
  for (int n = 0; n < track.frames; n++)
    for (int side = 0; side < 2; side++)
      track.frame[n][side] =
          (float)(turn.cos * dry.frame[n][side] + turn.sin * track.frame[n][side]);
  return track;
}

static void it_makes_mono_wide(void **unused) {
  (void)unused;
  for (int halves = 1; halves <= 2; halves++) {
    const Track track =
        chorused(track_noise(4), (ChorusSettings){0.5f * (float)halves, 0.6f, 0.5f});
    const double alike = correlation(track_side(track, LEFT), track_side(track, RIGHT));
    print_message("correlation at mix %g: %.2f\n", 0.5 * halves, alike);
    assert_between(alike, -0.1, 0.3);
  }
}

static void no_note_drops_out_of_the_mono_sum(void **unused) {
  (void)unused;
  double least = 0, least_bass = 0;
  for (int note = 24; note < 100; note += 3) {
    const Track dry = track_sine(3, note_hertz(note));
    const Signal mono = track_side(chorused(dry, (ChorusSettings){0.5f, 0.6f, 0.5f}), MIDDLE);
    for (int tenth = 1; tenth < 30; tenth++) {
      const double level = level_db(signal_part(mono, tenth / 10.0, (tenth + 1) / 10.0)) -
                           stereo_level_db(dry, tenth / 10.0, (tenth + 1) / 10.0);
      least = fmin(least, level);
      if (note <= 36) least_bass = fmin(least_bass, level);
    }
  }
  print_message("deepest dip in mono: %.1f dB, and %.1f dB up to C2\n", least, least_bass);
  assert_above(least, -9);
  assert_above(least_bass, -1.5);
}

static void depth_and_rate_spread_a_tone_within_bounds(void **unused) {
  (void)unused;
  const ChorusSettings still = {1, 0.6f, 0}, usual = {1, 0.6f, 0.5f}, wildest = {1, 8, 1};
  const Track dry = track_sine(3, 2000);
  const Signal heard[] = {signal_part(track_side(chorused(dry, still), LEFT), 0.5, 3),
                          signal_part(track_side(chorused(dry, usual), LEFT), 0.5, 3),
                          signal_part(track_side(chorused(dry, wildest), LEFT), 0.5, 3)};
  assert_below(band_db(heard[0], 2005, 20000), -90);
  assert_below(band_db(heard[1], 1995, 2005), -6);
  assert_below(band_db(heard[1], 2025, 20000), -65);
  assert_above(band_db(heard[2], 2030, 20000), -10);
  assert_below(band_db(heard[2], 2120, 20000), -50);
}

static void at_mix_1_nothing_is_undelayed(void **unused) {
  (void)unused;
  const Track track = chorused(track_impulse(RIG_RATE, 0.1), (ChorusSettings){1, 0.6f, 1});
  assert_below(peak_of(signal_part(track_side(track, LEFT), 0, 0.005)), 1e-12);
  assert_above(peak_of(track_side(track, LEFT)), 0.05);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(it_makes_mono_wide),
                                     cmocka_unit_test(no_note_drops_out_of_the_mono_sum),
                                     cmocka_unit_test(depth_and_rate_spread_a_tone_within_bounds),
                                     cmocka_unit_test(at_mix_1_nothing_is_undelayed)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
