// usage: test_variation [COUNT]
// Variations of the factory presets, measured on another note than the one that levelled them.
#include <stdlib.h>

#include "core/loudness.h"
#include "core/params/presets.h"
#include "tests/ui/common.h"
#include "ui/model/variation.h"

enum { LEVELLED_NOTE = 48, MEASURED_NOTE = 55 };
static long count = 60;

static void variations_are_audible_and_level(void **state) {
  (void)state;
  long good = 0, tried = 0;
  double worst = -INFINITY, highest = -INFINITY;
  for (uint32_t seed = 0; tried < count; seed++) {
    const Patch *original = &factory_presets[seed % factory_preset_count].patch;
    const Loudness before = patch_loudness(VARIANT_STEREO, original, MEASURED_NOTE);
    if (before.level < -60) continue; // a modulator
    Variation variation = {.amount = (double)(tried++ % 5 + 1) / 5, .seed = seed};
    Patch relative;
    if (!vary(&variation, original, LEVELLED_NOTE, &relative)) continue;
    const Loudness after = patch_loudness(VARIANT_STEREO, &relative, MEASURED_NOTE);
    assert_false(sounds_alike(original, &relative));
    good += fabs(after.level - before.level) < 6;
    worst = fmax(worst, after.level - before.level);
    highest = fmax(highest, after.level);
  }
  print_message("%ld of %ld within 6 dB; at most %.1f dB up, and %.1f dBFS\n", good, count, worst,
                highest);
  assert_true(100 * good >= 95 * count);
  assert_true(worst < 12 && highest < -9);
}

static double distance_between(const Patch *a, const Patch *b, Section section) {
  double sum = 0;
  for (ParamId id = 0; id < PARAM_COUNT; id++)
    if (section_of(id) == section && id != PARAM_GAIN)
      sum += fabsf(param_to_normalised(id, a->value[id]) - param_to_normalised(id, b->value[id]));
  return sum;
}

static void locks_hold_and_wild_goes_further(void **state) {
  (void)state;
  const Patch *original = &factory_presets[1].patch;
  double moved_by[2] = {0, 0};
  for (int turn = 0; turn < 2 * SECTION_COUNT; turn++) {
    Variation variation = {.amount = turn % 2, .seed = (uint32_t)turn};
    variation.locked[turn / 2] = true;
    Patch relative;
    assert_true(vary(&variation, original, LEVELLED_NOTE, &relative));
    assert_true(distance_between(original, &relative, turn / 2) == 0);
    assert_true(distance_between(original, &relative, SECTION_NONE) == 0);
    for (Section section = 0; section < SECTION_COUNT; section++)
      moved_by[turn % 2] += distance_between(original, &relative, section);
  }
  assert_true(moved_by[0] > 0 && moved_by[1] > 5 * moved_by[0]);
}

int main(int arguments, char **words) {
  if (arguments > 1) count = strtol(words[1], NULL, 10);
  const struct CMUnitTest tests[] = {cmocka_unit_test(variations_are_audible_and_level),
                                     cmocka_unit_test(locks_hold_and_wild_goes_further)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
