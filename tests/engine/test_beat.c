// Whatever the host's transport does, all that is synced stays on its beat.
#include "tests/engine/rig.h"

// A high sine that a square LFO opens for the first half of each cycle.
#define GATED                                                                                      \
  "mode=Drone, frequency=2000, chaos=0, bright=0, lfo_shape=Square, lfo2_shape=Square,"            \
  "lfo2_mode=Free, mod1_source=LFO, mod1_target=Level, mod1_amount=1,"
#define SWAYING "sway_sync=1/2, sway_chaos=0,"

static void roll(Rig *rig, double tempo, double beat) {
  engine_set_transport(rig->engine, (Transport){true, tempo, .beat = beat});
}

// The seconds until the gate next opens, after the first 50 ms.
static double next_opening(Rig *rig, double seconds) {
  const Signal sound = rig_run(rig, seconds);
  bool was_open = true;
  for (int ms = 50; ms + 1 < 1000 * seconds; ms++) {
    const bool open = peak_of(signal_part(sound, ms / 1000.0, (ms + 1) / 1000.0)) > 0.08;
    if (open && !was_open) return ms / 1000.0;
    was_open = open;
  }
  return INFINITY;
}

static void both_lfos_find_the_beat_after_a_loop_or_a_locate(void **unused) {
  (void)unused;
  static const double TO[] = {0, 17.25, -3, 100001.5};
  for (size_t n = 0; n < 2 * COUNT_OF(TO); n++) {
    Rig *rig = rig_open(GATED "lfo_sync=1 bar, lfo2_sync=1 bar");
    if (n % 2) rig_set(rig, "mod1_source=LFO 2");
    roll(rig, 240, 0);
    rig_run(rig, 0.7501);
    roll(rig, 240, TO[n / 2]);
    assert_near(next_opening(rig, 1.1), 1 - fmod(TO[n / 2] + 4, 4) / 4, 0.003);
  }
}

static void a_new_division_or_sync_turned_on_is_on_the_beat(void **unused) {
  (void)unused;
  for (int was_free = 0; was_free <= 1; was_free++) {
    Rig *rig = rig_open(was_free ? GATED : GATED "lfo_sync=1/8 dotted");
    roll(rig, 120, 0);
    rig_run(rig, 1.1);
    rig_set(rig, "lfo_sync=1/4");
    assert_near(next_opening(rig, 0.5), 0.4, 0.003);
  }
}

static void the_beat_is_followed_when_restart_is_never(void **unused) {
  (void)unused;
  Rig *rig = rig_open(GATED "lfo_sync=1/4, restart=Never");
  rig_run(rig, 0.1234);
  roll(rig, 120, 8.5);
  assert_near(next_opening(rig, 0.5), 0.25, 0.003);
}

static void a_ramp_that_the_host_does_not_state_is_followed(void **unused) {
  (void)unused;
  Rig *rig = rig_open(GATED "lfo_sync=1/4");
  double beat = 0;
  for (int block = 0; block < 200; block++) {
    roll(rig, 120, beat);
    rig_run(rig, 0.01);
    beat += 0.01 * (120 + 0.3 * block) / 60;
  }
  roll(rig, 120, beat);
  assert_near(next_opening(rig, 0.6), (ceil(beat + 0.1) - beat) / 2, 0.003);
}

static void a_bar_is_the_hosts_bar(void **unused) {
  (void)unused;
  static const double QUARTERS[] = {3, 3.5, 5};
  for (size_t n = 0; n < COUNT_OF(QUARTERS); n++) {
    Rig *rig = rig_open(GATED "lfo_sync=1 bar");
    engine_set_transport(
        rig->engine, (Transport){true, 120, .beat = 2 * QUARTERS[n], .bar_length = QUARTERS[n]});
    assert_near(next_opening(rig, 2.6), QUARTERS[n] / 2, 0.003);
  }
}

static void positions_rounded_to_ticks_change_no_sample(void **unused) {
  (void)unused;
  const char *patch = GATED SWAYING "chaos=0.9, lfo_sync=1/16, lfo_shape=Sine, mod1_target=Damping,"
                                    "mod2_source=Sway x, mod2_target=Chaos, mod2_amount=0.1";
  Rig *told_once = rig_open(patch), *told_often = rig_open(patch);
  roll(told_once, 133, 0);
  rig_run(told_once, 2);
  for (int block = 0; block < 200; block++) {
    roll(told_often, 133, floor(block * 0.01 * 133 / 60 * 960) / 960);
    rig_run(told_often, 0.01);
  }
  assert_true(largest_difference(told_once->left, told_often->left) == 0);
}

static void random_steps_depend_on_the_beat_alone(void **unused) {
  (void)unused;
  const char *patch = GATED "lfo_shape=Random steps, lfo_sync=1/8";
  Rig *from_start = rig_open(patch), *from_later = rig_open(patch);
  roll(from_start, 240, 0);
  rig_run(from_start, 1);
  roll(from_later, 240, 4);
  const Signal first = rig_run(from_start, 1), second = rig_run(from_later, 1);
  double spread = 0;
  for (int step = 0; step < 8; step++) {
    const double from = step / 8.0 + 0.05, level = peak_of(signal_part(first, from, from + 0.05));
    assert_near(peak_of(signal_part(second, from, from + 0.05)), level, 0.002);
    spread = fmax(spread, fabs(level - 0.1));
  }
  assert_above(spread, 0.04);
}

// The phase of Sway's x at 1 Hz, in cycles, over the last two seconds.
static double sway_phase_of(const Rig *rig) {
  const Signal x = rig->cv[CV_OUT_SWAY_X];
  double sine = 0, cosine = 0;
  for (size_t n = 0; n < 2 * (size_t)RIG_RATE; n++) {
    sine += x.x[x.frames - 1 - n] * sin(2 * M_PI * (double)n / RIG_RATE);
    cosine += x.x[x.frames - 1 - n] * cos(2 * M_PI * (double)n / RIG_RATE);
  }
  return atan2(cosine, sine) / (2 * M_PI);
}

// Its path does not depend on its speed, so it differs from a straight play only by whole swings.
static void sway_returns_to_the_beat_without_a_jump(void **unused) {
  (void)unused;
  Rig *straight = rig_open(SWAYING);
  roll(straight, 120, 0);
  rig_run(straight, 24);
  const double on_the_beat = sway_phase_of(straight);
  static const double EARLY[] = {0.1, 0.7, 1, 1.9}; // beats before the loop would have been whole
  for (size_t n = 0; n < COUNT_OF(EARLY); n++) {
    Rig *rig = rig_open(SWAYING);
    roll(rig, 120, 0);
    rig_run(rig, 21 - EARLY[n] / 2);
    rig_forget(rig);
    roll(rig, 120, 0);
    rig_run(rig, 3);
    assert_near(remainder(sway_phase_of(rig) - on_the_beat, 1), 0, 0.005);
    const float *x = rig->cv[CV_OUT_SWAY_X].x;
    for (int frame = 1; frame < RIG_RATE; frame++)
      assert_below(fabsf(x[frame] - x[frame - 1]), 0.01);
  }
}

static void rolling_again_after_a_locate_restarts_nothing(void **unused) {
  (void)unused;
  Rig *located = rig_open("mode=Drone, chaos=0.9"),
      *undisturbed = rig_open("mode=Drone, chaos=0.9");
  roll(located, 120, 0);
  rig_run(located, 0.1);
  engine_set_transport(located->engine, (Transport){false, .beat = 8});
  rig_run(located, 0.02);
  engine_set_transport(located->engine, (Transport){true, .beat = 8, .resumes = true});
  rig_run(located, 0.1);
  assert_true(largest_difference(located->mid, rig_run(undisturbed, 0.22)) == 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(both_lfos_find_the_beat_after_a_loop_or_a_locate),
      cmocka_unit_test(a_new_division_or_sync_turned_on_is_on_the_beat),
      cmocka_unit_test(the_beat_is_followed_when_restart_is_never),
      cmocka_unit_test(a_ramp_that_the_host_does_not_state_is_followed),
      cmocka_unit_test(a_bar_is_the_hosts_bar),
      cmocka_unit_test(positions_rounded_to_ticks_change_no_sample),
      cmocka_unit_test(random_steps_depend_on_the_beat_alone),
      cmocka_unit_test(sway_returns_to_the_beat_without_a_jump),
      cmocka_unit_test(rolling_again_after_a_locate_restarts_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
