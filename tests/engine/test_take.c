// The same input gives the same take, and a transport start begins it again.
#include "tests/engine/rig.h"

#define WILD                                                                                       \
  "chaos=0.85, scatter=0.5, twin=0.6, twin_bloom=0.1, glide=0.05, legato=Off, sway_rate=3, "       \
  "release=3,"                                                                                     \
  "mod1_source=Sway x, mod1_target=Pitch, mod1_amount=0.7, mod2_source=LFO, mod2_target=Damping,"  \
  "mod2_amount=0.1, lfo_shape=Random steps"

static Signal play_take(Rig *rig) {
  rig_forget(rig);
  rig_press(rig, 70);
  engine_set_transport(rig->engine, (Transport){true, 120, .beat = 0});
  for (int n = 0; n < 6; n++) {
    rig_run(rig, 0.0613);
    rig_press(rig, 45 + 7 * n);
    rig_send(rig, 0xE0, 0, 70 + n);
    rig_set(rig, "fold=%f", n % 3 / 10.0);
  }
  rig_send(rig, 0xB0, 123, 0);
  rig_run(rig, 0.1);
  engine_set_transport(rig->engine, (Transport){false, 120, .beat = 0});
  return rig->left;
}

static Rig *wild(Mode mode) {
  Rig *rig = rig_open(WILD);
  rig_set(rig, "mode=%u", mode);
  return rig;
}

static void neither_block_size_nor_a_window_changes_a_sample(void **unused) {
  (void)unused;
  static const uint32_t blocks[] = {1, 7, 33, 4096};
  for (Mode mode = MODE_POLY; mode <= MODE_DRONE; mode++) {
    const Signal expected = play_take(wild(mode));
    for (size_t n = 0; n < COUNT_OF(blocks); n++) {
      Rig *rig = wild(mode);
      rig->block = blocks[n];
      engine_watch(rig->engine, n % 2);
      assert_memory_equal(play_take(rig).x, expected.x, expected.frames * sizeof(float));
    }
  }
}

static void a_transport_start_replays_the_take_whatever_came_before(void **unused) {
  (void)unused;
  for (Mode mode = MODE_POLY; mode <= MODE_DRONE; mode++) {
    const Signal expected = signal_part(play_take(wild(mode)), 0.01, 1);
    Rig *rig = wild(mode);
    for (int take = 0; take < 3; take++) {
      play_take(rig);
      rig_run(rig, 0.0377 * take);
      rig_set(rig, "fold=0");
      assert_true(largest_difference(signal_part(play_take(rig), 0.01, 1), expected) == 0);
    }
  }
}

static void a_start_fades_the_drone_and_spares_held_notes(void **unused) {
  (void)unused;
  Rig *rig = rig_open("mode=Drone, chaos=0.1, bright=0");
  rig_run(rig, 0.2004);
  engine_set_transport(rig->engine, (Transport){true, 120, .beat = 0});
  rig_run(rig, 0.1);
  assert_below(click_db(rig->left), -65);

  Rig *started = rig_open("chaos=0.9"), *undisturbed = rig_open("chaos=0.9");
  rig_press(started, 57);
  rig_press(undisturbed, 57);
  rig_run(started, 0.1001);
  engine_set_transport(started->engine, (Transport){true, 120, .beat = 0});
  rig_run(started, 0.1);
  assert_true(largest_difference(started->mid, rig_run(undisturbed, 0.3)) == 0);
}

static void a_locate_restarts_nothing_and_nor_does_a_start_if_told(void **unused) {
  (void)unused;
  for (int never = 0; never <= 1; never++) {
    Rig *moved = wild(MODE_DRONE), *undisturbed = wild(MODE_DRONE);
    rig_set(moved, "restart=%d", never);
    engine_set_transport(moved->engine, (Transport){!never, 120, .beat = 0});
    rig_run(moved, 0.1);
    engine_set_transport(moved->engine, (Transport){true, 120, .beat = 16});
    rig_run(moved, 0.1);
    assert_true(largest_difference(moved->mid, rig_run(undisturbed, 0.2)) == 0);
  }
}

static void a_bend_made_before_the_start_stays(void **unused) {
  (void)unused;
  Rig *rig = rig_open("");
  rig_send(rig, 0xE0, 0, 0);
  rig_run(rig, 0.1);
  engine_set_transport(rig->engine, (Transport){true, 120, .beat = 0});
  rig_press(rig, 71);
  assert_near(cents_off(rig_settled(rig), 440, 300), 0, 0.1);
}

static void scatter_varies_each_note_by_the_seed(void **unused) {
  (void)unused;
  double cents[2][4];
  for (int seed = 0; seed < 2; seed++) {
    Rig *rig = rig_open("scatter=1, chaos=0.1");
    rig_set(rig, "seed=%d", seed);
    for (int n = 0; n < 4; n++) {
      rig_press(rig, 69);
      cents[seed][n] = cents_off(rig_settled(rig), 440, 100);
      assert_near(cents[seed][n], 0, 15);
      if (n > 0) assert_above(fabs(cents[seed][n] - cents[seed][n - 1]), 0.1);
      if (seed > 0) assert_above(fabs(cents[1][n] - cents[0][n]), 0.1);
    }
  }
}

static void pictures_show_the_pendulum_and_stop_with_it(void **unused) {
  (void)unused;
  static Snapshot frame;
  Rig *rig = rig_open("twin=1, length_ratio=3");
  rig_press(rig, 57);
  rig_run(rig, 0.1);
  assert_false(engine_take_snapshot(rig->engine, &frame));
  engine_watch(rig->engine, true);
  rig_run(rig, 0.1);
  assert_true(engine_take_snapshot(rig->engine, &frame));
  assert_false(engine_take_snapshot(rig->engine, &frame));
  assert_true(frame.pendulums == 2 && frame.points == SNAPSHOT_POINTS && frame.pitch == 220);
  assert_near(frame.now[0].x2 / (double)SNAPSHOT_UNIT, rig->cv[CV_OUT_X2].x[rig->mid.frames - 1],
              0.03);
  for (int n = 0; n < SNAPSHOT_POINTS; n++)
    assert_near(hypot(frame.trail[1][n].x1, frame.trail[1][n].y1) / SNAPSHOT_UNIT, 0.25, 0.001);

  rig_lift(rig, 57);
  int pictures = 0;
  for (int n = 0; n < 40; n++) {
    rig_run(rig, 0.05);
    pictures += engine_take_snapshot(rig->engine, &frame);
  }
  assert_in_range(pictures, 4, 7);
  assert_int_equal(frame.pendulums, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(neither_block_size_nor_a_window_changes_a_sample),
      cmocka_unit_test(a_transport_start_replays_the_take_whatever_came_before),
      cmocka_unit_test(a_start_fades_the_drone_and_spares_held_notes),
      cmocka_unit_test(a_locate_restarts_nothing_and_nor_does_a_start_if_told),
      cmocka_unit_test(a_bend_made_before_the_start_stays),
      cmocka_unit_test(scatter_varies_each_note_by_the_seed),
      cmocka_unit_test(pictures_show_the_pendulum_and_stop_with_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
