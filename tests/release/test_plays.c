// The instruments of a bundle play a note in tune, and its effects ring in tune. packages.sh points
// this at installed copies.
#include <math.h>
#include <string.h>

#include "tests/engine/measure.h"
#include "tests/plugin/host.h"

static void it_plays_an_a(void **state) {
  static float left[HOST_RATE / 2];
  const Signal signal = {left, sizeof left / sizeof *left, HOST_RATE};
  Host *host = host_open(*state, HOST_RATE);
  assert_non_null(host);
  host_set(host, "mode", 0);
  host_add_midi(host, 0, 0x90, 69, 100);
  host_record(host, left, (uint32_t)signal.frames, 512);
  host_close(host);
  assert_true(level_db(signal) > -35);
  assert_true(fabs(cents_off(signal, 440, 1200)) < 1);
}

static void a_click_makes_it_ring(void **state) {
  static float left[HOST_RATE / 2];
  Host *host = host_open(*state, HOST_RATE);
  assert_non_null(host);
  host_set(host, "damping", 0.1f);
  host_set(host, "shake", -10);
  const bool mono = strstr(*state, "mono");
  const Signal signal = {left, sizeof left / sizeof *left, HOST_RATE};
  for (size_t i = 0; i < signal.frames; i++) {
    *host_signal(host, mono ? "in" : "in_l") = i == 0;
    host_run(host, 1);
    left[i] = *host_signal(host, mono ? "out" : "out_l");
  }
  host_close(host);
  assert_true(fabs(cents_off(signal, 220, 300)) < 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {FOR_BOTH_PLUGINS(it_plays_an_a),
                                     FOR_BOTH_EFFECTS(a_click_makes_it_ring)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
