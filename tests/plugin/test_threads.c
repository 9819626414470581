// Two instances on two threads sound as each does alone. sanitizers.sh also runs this under
// ThreadSanitizer, which reports any memory that both touch.
#include <pthread.h>

#include "core/params/choices.h"
#include "tests/plugin/host.h"

enum { PLAYERS = 2, FRAMES = 12000 };

typedef struct {
  Host *host;
  float left[FRAMES];
} Player;

static void prepare(Player *player, int which) {
  Host *host = player->host = host_open(which ? SWIPPLE_CV_URI : SWIPPLE_STEREO_URI, HOST_RATE);
  static const char *const RAISED[] = {"chaos", "twin", "fold", "scatter", "setup_cc_out"};
  for (size_t i = 0; i < sizeof RAISED / sizeof *RAISED; i++) host_set(host, RAISED[i], 0.9f);
  host_set(host, "mode", MODE_POLY);
  host_set(host, "filter", FILTER_LOW);
  host_set(host, "seed", (float)which);
  host_add_object(host, 0, SWIPPLE_WATCH_URI, NULL);
  host_add_transport(host, 0, 1, 120);
  for (uint8_t note = 40; note < 110; note += 13) host_add_midi(host, note, 0x90, note, 100);
}

static void *play(void *data) {
  Player *player = data;
  host_reactivate(player->host);
  host_record(player->host, player->left, FRAMES, 128);
  return NULL;
}

static void instances_share_no_state(void **state) {
  (void)state;
  static Player together[PLAYERS], alone;
  pthread_t threads[PLAYERS];
  for (int i = 0; i < PLAYERS; i++) prepare(&together[i], i);
  for (int i = 0; i < PLAYERS; i++)
    assert_int_equal(pthread_create(&threads[i], NULL, play, &together[i]), 0);
  for (int i = 0; i < PLAYERS; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);

  for (int i = 0; i < PLAYERS; i++) {
    host_close(together[i].host);
    prepare(&alone, i);
    play(&alone);
    host_close(alone.host);
    assert_memory_equal(alone.left, together[i].left, sizeof alone.left);
  }
  assert_memory_not_equal(together[0].left, together[1].left, sizeof alone.left);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(instances_share_no_state)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
