// Measures core/voice/level_table.inc, on the grid of core/voice/level_grid.h, and prints it.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/dsp/float_mode.h"
#include "core/kernel/select.h"
#include "core/voice/tone_coefficients.h"

enum { PICKUPS = LEVEL_BOBS * LEVEL_ORDERS, TAKES = 3 };
enum { RATE = 48000, PITCH = 300, SETTLING_FRAMES = 6400, MEASURED_FRAMES = 12800 };

typedef struct {
  float decibels[LEVEL_COLUMNS];
} Row;

static LanePool *pool;

// One lane for each bob and order, with x on the left and y on the right.
static void add_pickups(const CoefficientInputs *in, const double state[STATE_SIZE], Lane *lanes) {
  float c[COEFFICIENT_ROWS] = {
      [PICK_LEFT_X] = 1, [PICK_RIGHT_Y] = 1, [GAIN_LEFT] = 1, [GAIN_RIGHT] = 1};
  const float demand = motion_coefficients(in, c);
  const int oversampling = demand > 2 ? 2 : demand > 1 ? 1 : 0;
  c[BLOCKER_LEAK] = blocker_leak(in);
  c[PICK_ARM1] = (float)in->body->pendulum.spec.length1;
  for (int n = 0; n < PICKUPS; n++) {
    const int bob = n / LEVEL_ORDERS;
    c[PICK_ARM2] = (1 - c[PICK_ARM1]) * (float)bob / (LEVEL_BOBS - 1);
    for (int order = 0; order < LEVEL_ORDERS; order++)
      c[PICK_POSITION + order] = order == n % LEVEL_ORDERS ? 1.0f : 0.0f;
    pool_add(pool, &lanes[n], oversampling, c);
    launch_lane(pool, &lanes[n], state);
    pool_ramp(pool, &lanes[n], c, 1);
  }
}

static void add_take(const Patch *patch, double power[LEVEL_COLUMNS]) {
  const Clock clock = clock_make(RATE);
  Body body = {0};
  body_update(&body, patch);
  double state[STATE_SIZE];
  launch_state(patch, state);
  // A formant raises the pendulum's own speed, and that is what is kept the same.
  const float formant = patch->value[PARAM_FORMANT];
  const CoefficientInputs in = {&clock, patch, &body, PITCH / formant, 1, 1, 0};
  Lane lanes[PICKUPS];
  add_pickups(&in, state, lanes);

  float pitch[SPAN_FRAMES];
  for (int n = 0; n < SPAN_FRAMES; n++) pitch[n] = 1;
  const int oversampling = lanes[0].oversampling;
  const KernelJob job = {.pack = &pool->group[oversampling].packs[0].pack,
                         .lanes = PICKUPS,
                         .frames = SPAN_FRAMES,
                         .oversampling = oversampling,
                         .features = lanes[0].features,
                         .top_speed = clock.top_speed,
                         .pitch = pitch,
                         .sound = &pool->sound,
                         .trace = {{-1, NULL}, {-1, NULL}}};
  for (int frame = -SETTLING_FRAMES; frame < MEASURED_FRAMES; frame += SPAN_FRAMES) {
    pool->kernel->move(&job);
    for (int n = 0; frame >= 0 && n < SPAN_FRAMES; n++)
      for (int column = 0; column < LEVEL_COLUMNS; column++) {
        const double sample = *sound_at(&pool->sound, column / 2, n << oversampling, column % 2);
        power[column] += sample * sample / (MEASURED_FRAMES * TAKES);
      }
  }
  for (int n = PICKUPS - 1; n >= 0; n--) pool_remove(pool, &lanes[n]);
}

// Several takes, a little apart in chaos, so that no narrow window stands for its neighbours.
static Row measure(Patch patch, float chaos) {
  double power[LEVEL_COLUMNS] = {0};
  for (int take = 0; take < TAKES; take++) {
    patch.value[PARAM_CHAOS] = clampf(chaos + 0.012f * (float)(take - 1), 0, 1);
    add_take(&patch, power);
  }
  Row row;
  for (int column = 0; column < LEVEL_COLUMNS; column++)
    row.decibels[column] = 3.0103f * log2_of((float)power[column] + 1e-6f);
  return row;
}

static void print_row(const Row *row, const Row *base) {
  for (int column = 0; column < LEVEL_COLUMNS; column++) {
    const float decibels = row->decibels[column] - (base ? base->decibels[column] : 0);
    const int units = (int)nearest_whole(clampf(decibels * LEVEL_UNITS_PER_DB, -127, 127));
    printf("%c%d", column ? ',' : '{', units);
  }
  puts("},");
}

static void print_regime(Regime regime) {
  const char *name = regime == REGIME_MOTOR ? "motor" : "free";
  Patch plain = patch_default();
  plain.value[PARAM_LOCK] = regime == REGIME_MOTOR ? 1.0f : 0.0f;
  Row base[LEVEL_BASE_ROWS];
  printf("// %s\n", name);
  for (int n = 0; n < LEVEL_BASE_ROWS; n++) {
    base[n] = measure(plain, (float)n / (LEVEL_BASE_ROWS - 1));
    print_row(&base[n], NULL);
  }
  for (const LevelAxis *axis = LEVEL_GRID; axis < LEVEL_GRID + regime_axes(regime); axis++)
    for (int knot = 0; knot < axis->knots; knot++) {
      Patch moved = plain;
      moved.value[axis->param] = axis->at[knot];
      printf("// %s, %s %g\n", name, param_table[axis->param].symbol, (double)axis->at[knot]);
      for (int n = 0; n < LEVEL_CHANGE_ROWS; n++) {
        const int same_chaos = n * (LEVEL_BASE_ROWS - 1) / (LEVEL_CHANGE_ROWS - 1);
        const Row row = measure(moved, (float)same_chaos / (LEVEL_BASE_ROWS - 1));
        print_row(&row, &base[same_chaos]);
      }
    }
}

int main(void) {
  const FloatMode callers = float_mode_enter();
  pool = pool_create(kernel_select(), RATE, clock_make(RATE).top_speed);
  if (!pool) return EXIT_FAILURE;
  puts("// Generated by `make calibrate`; core/voice/level_grid.h explains it. A row for each "
       "chaos, in "
       "half\n"
       "// decibels: x and y, of position, velocity and acceleration, of each bob.");
  print_regime(REGIME_MOTOR);
  print_regime(REGIME_FREE);
  pool_destroy(pool);
  float_mode_leave(callers);
  return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
