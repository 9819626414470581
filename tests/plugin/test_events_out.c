// Sway's controllers and the window's snapshots, as a host finds them on events_out.
#include <math.h>
#include <string.h>

#include "core/engine.h"
#include "tests/plugin/output.h"

enum { BLOCK = 480, BLOCKS_PER_SECOND = HOST_RATE / BLOCK };

static Host *swaying_drone(void) {
  Host *host = host_open(SWIPPLE_CV_URI, HOST_RATE);
  host_set(host, "sway_rate", 8);
  host_set(host, "setup_cc_out", 1);
  return host;
}

static unsigned snapshots_in(Host *host, unsigned seconds) {
  unsigned snapshots = 0;
  for (unsigned i = 0; i < seconds * BLOCKS_PER_SECOND; i++) {
    host_run(host, BLOCK);
    snapshots += output_read(host, BLOCK)->snapshots;
  }
  return snapshots;
}

static void nothing_is_sent_unless_asked_for(void **state) {
  Host *host = host_open(*state, HOST_RATE);
  host_add_midi(host, 0, 0x90, 60, 100);
  host_run(host, HOST_MAX_BLOCK);
  const Output *output = output_read(host, HOST_MAX_BLOCK);
  assert_int_equal(output->messages + output->snapshots, 0);
  host_close(host);
}

static void controllers_carry_sway_on_the_chosen_numbers(void **state) {
  (void)state;
  Host *host = swaying_drone();
  host_set(host, "setup_cc_x", 20);
  host_set(host, "setup_cc_y", 21);
  host_set(host, "setup_cc_channel", 3);
  host_run(host, HOST_MAX_BLOCK);
  const Output *output = output_read(host, HOST_MAX_BLOCK);
  assert_true(output->messages > 20);
  for (uint32_t i = 0; i < output->messages; i++) {
    const uint8_t *bytes = output->message[i].bytes;
    assert_int_equal(bytes[0], 0xB2);
    assert_in_range(bytes[1], 20, 21);
    const float *sway = host_signal(host, bytes[1] == 20 ? "cv_sway_x" : "cv_sway_y");
    assert_true(fabsf(bytes[2] / 63.5f - 1 - sway[output->message[i].frame]) < 0.25f);
  }
  host_close(host);
}

static void controllers_keep_their_frames_in_any_blocks(void **state) {
  (void)state;
  static Output whole;
  Host *host = swaying_drone();
  host_run(host, HOST_MAX_BLOCK);
  whole = *output_read(host, HOST_MAX_BLOCK);
  host_reactivate(host);

  enum { SMALL = 250 };
  uint32_t seen = 0;
  for (uint32_t done = 0; done < HOST_MAX_BLOCK; done += SMALL) {
    host_add_midi(host, 99, 0xF8, 0, 0); // splits the block
    host_add_object(host, 0, SWIPPLE_WATCH_URI, NULL);
    host_run(host, SMALL);
    const Output *part = output_read(host, SMALL);
    for (uint32_t i = 0; i < part->messages; i++, seen++) {
      assert_int_equal(done + part->message[i].frame, whole.message[seen].frame);
      assert_memory_equal(part->message[i].bytes, whole.message[seen].bytes, 3);
    }
  }
  assert_int_equal(seen, whole.messages);
  host_close(host);
}

static void snapshots_flow_while_the_lease_lasts(void **state) {
  (void)state;
  Host *host = swaying_drone();
  host_add_object(host, 0, SWIPPLE_WATCH_URI, NULL);
  assert_in_range(snapshots_in(host, WATCH_LEASE_SECONDS - 1),
                  (WATCH_LEASE_SECONDS - 1) * SNAPSHOT_RATE * 2 / 3,
                  (WATCH_LEASE_SECONDS - 1) * SNAPSHOT_RATE + 1);
  const Snapshot *snapshot = &output_read(host, BLOCK)->snapshot;
  assert_int_equal(snapshot->pendulums, 1);
  assert_float_equal(snapshot->pitch, host->port[host_index(host, "frequency")].value, 0.1f);

  host_reactivate(host);
  assert_true(snapshots_in(host, 1) > 0);
  assert_int_equal(snapshots_in(host, 1), 0);

  host_add_object(host, 0, SWIPPLE_WATCH_URI, NULL);
  assert_true(snapshots_in(host, 1) > 0);
  host_add_object(host, 0, SWIPPLE_UNWATCH_URI, NULL);
  assert_int_equal(snapshots_in(host, 1), 0);
  host_close(host);
}

static void a_small_buffer_is_never_overrun(void **state) {
  (void)state;
  enum { FRAMES = 4096, GUARD = 0x5a };
  static const uint32_t AROUND[] = {0, sizeof(Snapshot)};
  Host *host = swaying_drone();
  unsigned snapshots = 0, messages = 0;
  for (uint32_t step = 0; step < 2 * 200; step++) {
    uint8_t *bytes = (uint8_t *)host->output;
    host->output_room = AROUND[step % 2] + (uint32_t)sizeof(LV2_Atom) + step / 2 * 7;
    memset(bytes, GUARD, HOST_ATOM_BYTES);
    host_add_object(host, 0, SWIPPLE_WATCH_URI, NULL);
    host_run(host, FRAMES);
    const Output *output = output_read(host, FRAMES);
    snapshots += output->snapshots;
    messages += output->messages;
    for (uint32_t i = host->output_room; i < host->output_room + sizeof(Snapshot); i++)
      if (bytes[i] != GUARD) fail_msg("byte %u of %u was written", i, host->output_room);
  }
  assert_true(messages > 0);
  assert_in_range(snapshots, 1, 199); // some fitted and some did not
  host_close(host);
}

static void midi_of_any_length_passes_on_only_when_asked_or_bypassed(void **state) {
  static const struct {
    uint32_t size;
    uint8_t bytes[6];
  } SENT[] = {
      {3, {0x93, 60, 100}}, {2, {0xC3, 5}}, {1, {0xF8}}, {6, {0xF0, 0x7E, 0x7F, 9, 1, 0xF7}}};
  for (int way = 0; way < 3; way++) {
    Host *host = host_open(*state, HOST_RATE);
    host_set(host, "setup_thru", way == 1);
    host_set(host, "enabled", way != 2);
    host_set(host, "setup_channel", 1); // which does not filter what is passed on
    for (int i = 0; i < 4; i++)
      host_add_event(host, 10 * i, host->midi_type, SENT[i].bytes, SENT[i].size);
    host_run(host, BLOCK);
    const Output *output = output_read(host, BLOCK);
    assert_int_equal(output->messages, way > 0 ? 4 : 0);
    for (uint32_t i = 0; i < output->messages; i++) {
      assert_true(output->message[i].frame == 10 * i && output->message[i].size == SENT[i].size);
      assert_int_equal(output->message[i].bytes[0], SENT[i].bytes[0]);
    }

    host_set(host, "setup_thru", 0);
    host_set(host, "enabled", 1);
    host_run(host, BLOCK);
    output = output_read(host, BLOCK);
    assert_int_equal(output->messages, way > 0);
    if (way > 0) assert_memory_equal(output->message[0].bytes, ((uint8_t[]){0x83, 60, 0}), 3);
    host_close(host);
  }
}

static void the_reported_latency_is_that_of_a_note(void **state) {
  (void)state;
  Host *host = host_open(SWIPPLE_STEREO_URI, HOST_RATE);
  host_add_midi(host, 0, 0x90, 60, 100);
  host_run(host, BLOCK);
  int first = 0;
  while (host_signal(host, "out_l")[first] == 0) first++;
  // The attack's first sample is 0.
  assert_int_equal(host->port[host_index(host, "latency")].value, first - 1);
  host_close(host);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FOR_ALL_PLUGINS(nothing_is_sent_unless_asked_for),
      FOR_ALL_PLUGINS(midi_of_any_length_passes_on_only_when_asked_or_bypassed),
      cmocka_unit_test(the_reported_latency_is_that_of_a_note),
      cmocka_unit_test(controllers_carry_sway_on_the_chosen_numbers),
      cmocka_unit_test(controllers_keep_their_frames_in_any_blocks),
      cmocka_unit_test(snapshots_flow_while_the_lease_lasts),
      cmocka_unit_test(a_small_buffer_is_never_overrun)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
