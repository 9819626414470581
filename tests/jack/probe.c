// usage: probe CLIENT TESTS
// A JACK client that plays another one and measures what comes back. TESTS is a pattern of names.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include <cmocka.h>
#include <jack/jack.h>
#include <jack/metadata.h>
#include <jack/midiport.h>

#include "core/params/limits.h"
#include "core/params/params.h"
#include "tests/engine/measure.h"

enum { RATE = 48000, FRAMES = RATE * 3 / 4, AUDIO = 0, CV = 1 };

static const char *subject;
static jack_client_t *jack;
static jack_port_t *notes, *voltage, *controllers, *inputs[2];
static float recording[2][FRAMES];
static atomic_uint message, recorded = FRAMES, controller_count, period;
static atomic_int notes_held;
static atomic_bool only_while_rolling, rolling;
static _Atomic float volts;

static int process(jack_nframes_t frames, void *context) {
  (void)context;
  period = frames;
  rolling = jack_transport_query(jack, NULL) == JackTransportRolling;
  void *midi = jack_port_get_buffer(notes, frames);
  jack_midi_clear_buffer(midi);
  const unsigned due = atomic_exchange(&message, 0);
  if (due) jack_midi_event_write(midi, frames / 2, (uint8_t[]){due >> 8 & 255, due & 255, 100}, 3);
  float *out = jack_port_get_buffer(voltage, frames);
  for (jack_nframes_t i = 0; i < frames; i++) out[i] = volts;

  jack_midi_event_t event;
  void *received = jack_port_get_buffer(controllers, frames);
  for (uint32_t i = 0; i < jack_midi_get_event_count(received); i++) {
    if (jack_midi_event_get(&event, received, i) != 0 || event.size != 3) continue;
    controller_count += event.buffer[0] == 0xb0 && event.buffer[1] / 2 == 8;
    notes_held += (event.buffer[0] == 0x90) - (event.buffer[0] == 0x80);
  }

  const unsigned at = recorded, count = FRAMES - at < frames ? FRAMES - at : frames;
  if (count == 0 || (only_while_rolling && !rolling)) return 0;
  for (int i = 0; i < 2; i++)
    memcpy(recording[i] + at, jack_port_get_buffer(inputs[i], frames), count * sizeof(float));
  recorded = at + count;
  return 0;
}

static void wait_patiently(int turn) {
  assert_true(turn < 6000);
  nanosleep(&(struct timespec){0, 5000000}, NULL);
}

#define AWAIT(condition)                                                                           \
  for (int turn = 0; !(condition); turn++) wait_patiently(turn)

static jack_port_t *subject_port(const char *symbol) {
  char name[256];
  snprintf(name, sizeof name, "%s:%s", subject, symbol);
  jack_port_t *port = jack_port_by_name(jack, name);
  if (!port) fail_msg("there is no port %s", name);
  return port;
}

// It fails until the subject is active, which is a moment after its ports appear.
static void join(jack_port_t *own, const char *symbol) {
  const char *ours = jack_port_name(own), *theirs = jack_port_name(subject_port(symbol));
  const bool sends = jack_port_flags(own) & JackPortIsOutput;
  jack_port_disconnect(jack, own);
  AWAIT(jack_connect(jack, sends ? ours : theirs, sends ? theirs : ours) == 0);
  AWAIT(jack_port_connected_to(own, theirs));
}

static void send_note(unsigned status, unsigned note) {
  message = status << 8 | note;
  AWAIT(message == 0);
}

static void record(void) {
  recorded = 0;
  AWAIT(recorded == FRAMES);
}

static Signal settled(int input) {
  const double rate = jack_get_sample_rate(jack);
  return signal_part((Signal){recording[input], FRAMES, rate}, 0.3, FRAMES / rate);
}

static void assert_plays(unsigned note, double hertz) {
  join(notes, "events_in");
  join(inputs[AUDIO], "out_l");
  join(inputs[CV], "cv_x2");
  send_note(0x90, note);
  record();
  send_note(0x80, note);
  print_message("at %u Hz: %.1f dBFS, %.3f cents off; CV peak %.2f\n", jack_get_sample_rate(jack),
                level_db(settled(AUDIO)), cents_off(settled(AUDIO), hertz, 600),
                peak_of(settled(CV)));
  assert_true(level_db(settled(AUDIO)) > -35);
  assert_true(harmonic_db(settled(AUDIO), hertz, 1) > -10);
  for (int i = 0; i < 2; i++) assert_true(fabs(cents_off(settled(i), hertz, 600)) < 1);
  assert_true(peak_of(settled(CV)) > 0.3 && peak_of(settled(CV)) <= 1);
}

static void note_is_in_tune_and_makes_cv(void **state) {
  (void)state;
  assert_plays(57, 220);
}

static void keys_follow_a_new_period(void **state) {
  (void)state;
  for (jack_nframes_t frames = 4096; frames >= 256; frames /= 16) {
    assert_int_equal(jack_set_buffer_size(jack, frames), 0);
    AWAIT(period == frames);
    assert_plays(69, 440);
  }
  assert_int_equal(jack_set_buffer_size(jack, 1024), 0);
}

static void keys_take_pitch_cv(void **state) {
  (void)state;
  volts = 0.5f;
  join(voltage, "cv_pitch");
  assert_plays(60, note_hertz(66));
}

static bool is_marked_cv(const char *symbol) {
  char *value = NULL, *type = NULL;
  const bool marked = jack_get_property(jack_port_uuid(subject_port(symbol)),
                                        JACK_METADATA_SIGNAL_TYPE, &value, &type) == 0 &&
                      strcmp(value, "CV") == 0;
  jack_free(value);
  jack_free(type);
  return marked;
}

static void marks_tell_cv_from_audio(void **state) {
  (void)state;
  for (int i = 0; i < CV_OUT_COUNT; i++) assert_true(is_marked_cv(cv_output_table[i].symbol));
  for (int i = 0; i < CV_IN_COUNT; i++) assert_true(is_marked_cv(cv_input_table[i].symbol));
  assert_false(is_marked_cv("out_r"));
}

static jack_nframes_t latency_of(const char *symbol) {
  jack_latency_range_t range;
  jack_port_get_latency_range(subject_port(symbol), JackCaptureLatency, &range);
  return range.max;
}

static void marks_give_the_latency(void **state) {
  (void)state;
  AWAIT(latency_of("out_l") == ENGINE_DELAY_FRAMES);
  assert_int_equal(latency_of("cv_x1"), 0);
}

static void effect_has_inputs_that_are_left_unconnected(void **state) {
  (void)state;
  assert_int_equal(jack_port_connected(subject_port("in_l")), 0);
  assert_int_equal(jack_port_connected(subject_port("in_r")), 0);
  AWAIT(latency_of("out_r") == EFFECT_DELAY_FRAMES);
}

// A step on one input rings that side's pendulum, and leaves the other still.
static void effect_rings_when_it_is_tapped(void **state) {
  (void)state;
  join(inputs[0], "out_r");
  join(inputs[1], "out_l");
  join(voltage, "in_r");
  record();
  assert_true(peak_of(settled(0)) == 0);
  volts = 0.25f;
  record();
  assert_true(level_db(settled(0)) > -70);
  assert_true(fabs(cents_off(settled(0), 330, 600)) < 2);
  assert_true(peak_of(settled(1)) == 0);
}

static void scale_tunes_the_keys(void **state) {
  (void)state;
  assert_plays(61, note_hertz(61.5));
}

// The script ends the subject once this has said that a note is held.
static void leaving_ends_the_notes_that_it_sent(void **state) {
  (void)state;
  join(notes, "events_in");
  join(controllers, "events_out");
  send_note(0x90, 60);
  AWAIT(notes_held == 1);
  puts("a note is held");
  fflush(stdout);
  AWAIT(notes_held == 0);
}

static void record_take(void) {
  only_while_rolling = true;
  recorded = 0;
  jack_transport_start(jack);
  AWAIT(recorded == FRAMES);
  jack_transport_stop(jack);
  AWAIT(!rolling);
  only_while_rolling = false;
}

static void drone_restarts_with_the_transport(void **state) {
  (void)state;
  static float first[FRAMES];
  join(inputs[CV], "cv_x2");
  record_take();
  memcpy(first, recording[CV], sizeof first);
  const Signal before = {first + (settled(CV).x - recording[CV]), settled(CV).frames, RATE};
  record();
  assert_true(largest_difference(before, settled(CV)) > 0.5);
  record_take();
  assert_true(largest_difference(before, settled(CV)) == 0);
}

// After a restart the drone would play what it played after the last one.
static void drone_plays_on_through_a_locate(void **state) {
  (void)state;
  join(inputs[CV], "cv_x2");
  record_take();
  float mark[16];
  memcpy(mark, recording[CV] + RATE / 10, sizeof mark);
  jack_transport_start(jack);
  AWAIT(rolling);
  record();
  recorded = 0;
  jack_transport_locate(jack, 100 * RATE);
  AWAIT(recorded == FRAMES && jack_get_current_transport_frame(jack) > 100 * RATE);
  jack_transport_stop(jack);
  AWAIT(!rolling);
  for (int i = 0; i + 16 < FRAMES; i++)
    assert_true(
        largest_difference((Signal){mark, 16, RATE}, (Signal){recording[CV] + i, 16, RATE}) > 0);
}

static void keep_time(jack_transport_state_t state, jack_nframes_t frames, jack_position_t *at,
                      int moved, void *context) {
  (void)state, (void)frames, (void)moved, (void)context;
  at->valid = JackPositionBBT;
  const int ticks = (int)(at->frame * 8.0 * 1920 / RATE);
  at->bar = 1 + ticks / (6 * 1920);
  at->beat = 1 + ticks / 1920 % 6;
  at->tick = ticks % 1920;
  at->beats_per_bar = 6;
  at->beat_type = 8;
  at->ticks_per_beat = 1920;
  at->beats_per_minute = 480;
}

static void drone_sways_at_the_tempo_and_sends_controllers(void **state) {
  (void)state;
  join(inputs[CV], "cv_sway_x");
  join(controllers, "events_out");
  assert_int_equal(jack_set_timebase_callback(jack, 0, keep_time, NULL), 0);
  record_take();
  // 480 eighths a minute are 16 sixteenths a second.
  assert_true(fabs(cents_off(settled(CV), 16, 1300)) < 50);
  assert_true(controller_count > 5);
}

int main(int count, char **arguments) {
  jack = count == 3 ? jack_client_open("probe", JackNoStartServer, NULL) : NULL;
  if (!jack) return 2;
  subject = arguments[1];
  notes = jack_port_register(jack, "notes", JACK_DEFAULT_MIDI_TYPE, JackPortIsOutput, 0);
  controllers = jack_port_register(jack, "controllers", JACK_DEFAULT_MIDI_TYPE, JackPortIsInput, 0);
  voltage = jack_port_register(jack, "voltage", JACK_DEFAULT_AUDIO_TYPE, JackPortIsOutput, 0);
  inputs[AUDIO] = jack_port_register(jack, "audio", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
  inputs[CV] = jack_port_register(jack, "cv", JACK_DEFAULT_AUDIO_TYPE, JackPortIsInput, 0);
  jack_set_process_callback(jack, process, NULL);
  if (jack_activate(jack)) return 2;
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(marks_tell_cv_from_audio),
      cmocka_unit_test(marks_give_the_latency),
      cmocka_unit_test(effect_has_inputs_that_are_left_unconnected),
      cmocka_unit_test(effect_rings_when_it_is_tapped),
      cmocka_unit_test(leaving_ends_the_notes_that_it_sent),
      cmocka_unit_test(scale_tunes_the_keys),
      cmocka_unit_test(note_is_in_tune_and_makes_cv),
      cmocka_unit_test(keys_follow_a_new_period),
      cmocka_unit_test(keys_take_pitch_cv),
      cmocka_unit_test(drone_restarts_with_the_transport),
      cmocka_unit_test(drone_plays_on_through_a_locate),
      cmocka_unit_test(drone_sways_at_the_tempo_and_sends_controllers)};
  cmocka_set_test_filter(arguments[2]);
  const int failed = cmocka_run_group_tests(tests, NULL, NULL);
  jack_client_close(jack);
  return failed;
}
