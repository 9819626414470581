// Every way of reading a delay line, across its wrap and after a clear.
#include "core/dsp/delay_line.h"
#include "tests/effects/track.h"

enum { LONGEST = 50 };

static float wave(int line, double frame) { return (float)sin(0.1 * frame + line); }

// What is written before frame 0 is cleared, and must not be heard. Near that edge the spline
// rings.
static void assert_reads(double sample, int line, double frame) {
  if (frame > 1) assert_near(sample, wave(line, frame), 1e-4);
  if (frame <= -2) assert_true(sample == 0);
  assert_below(fabs(sample), 1.3);
}

static DelayLines cleared_lines(int frames_before) {
  DelayLines lines;
  assert_true(delay_lines_init(&lines, 4, LONGEST));
  for (int frame = 0; frame < frames_before; frame++) {
    for (int line = 0; line < 4; line++) delay_lines_write(&lines, line, 1e6f);
    delay_lines_advance(&lines, 1);
  }
  delay_lines_clear(&lines);
  return lines;
}

static void frames_come_back_on_time(void **unused) {
  (void)unused;
  const Quad delays = {2, 7.25f, 31.9f, LONGEST};
  for (int before = 100; before < 170; before++) {
    DelayLines lines = cleared_lines(before);
    for (int frame = 0; frame < 3 * LONGEST; frame++) {
      const Quad quad = delay_lines_read_quad(&lines, 0, delays);
      for (int line = 0; line < 4; line++) {
        const double then = (double)frame - delays[line];
        assert_reads(quad[line], line, then);
        assert_reads(delay_lines_read_pair(&lines, delays[line])[line % 2], line % 2, then);
      }
      for (int line = 0; line < 4; line++) delay_lines_write(&lines, line, wave(line, frame));
      delay_lines_advance(&lines, 1);
    }
    delay_lines_free(&lines);
  }
}

static void runs_come_back_on_time(void **unused) {
  (void)unused;
  const Quad delays = {6, 7.98f, 31.01f, LONGEST}, slope = {0, 0.02f, -0.02f, 0};
  const int whole[4] = {4, 5, 23, LONGEST};
  for (int before = 100; before < 170; before += 4) {
    DelayLines lines = cleared_lines(before);
    for (int frame = 0; frame < 3 * LONGEST; frame += 4) {
      Quad run[4];
      delay_lines_read_runs(&lines, 0, delays, slope, run);
      for (int line = 0; line < 4; line++) {
        Quad next;
        for (int n = 0; n < 4; n++) {
          assert_reads(run[n][line], line, frame + n - (delays[line] + (double)n * slope[line]));
          assert_reads(delay_lines_read_run(&lines, line, whole[line])[n], line,
                       frame + n - whole[line]);
          next[n] = wave(line, frame + n);
        }
        delay_lines_write_run(&lines, line, next);
      }
      delay_lines_advance(&lines, 4);
    }
    delay_lines_free(&lines);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(frames_come_back_on_time),
                                     cmocka_unit_test(runs_come_back_on_time)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
