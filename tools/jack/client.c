#include "tools/jack/client.h"

#include <fcntl.h>
#include <jack/midiport.h>
#include <jack/ringbuffer.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/jack/ports.h"

enum { MIDI_SIZE = 3, QUEUED_MIDI = 1024, QUEUED_SNAPSHOTS = 4, DEFAULT_TEMPO = 120 };

struct Client {
  jack_client_t *jack;
  JackPorts ports;
  jack_nframes_t rate;
  Engine *engine;    // the audio thread's, once it runs
  Snapshot snapshot; // likewise

  _Atomic float controls[PARAM_COUNT];
  atomic_bool controls_changed, server_gone;
  _Atomic jack_nframes_t server_rate;
  jack_ringbuffer_t *midi, *snapshots;
};

static void take_window_input(Client *client) {
  if (atomic_exchange(&client->controls_changed, false)) {
    const Patch patch = client_patch(client);
    engine_set_patch(client->engine, &patch);
  }
  uint8_t bytes[MIDI_SIZE];
  while (jack_ringbuffer_read_space(client->midi) >= MIDI_SIZE) {
    jack_ringbuffer_read(client->midi, (char *)bytes, MIDI_SIZE);
    engine_midi(client->engine, bytes, MIDI_SIZE);
  }
}

// Without a timebase master there are only frames.
static Transport transport_of(const Client *client) {
  jack_position_t at;
  const bool rolling = jack_transport_query(client->jack, &at) == JackTransportRolling;
  if (!(at.valid & JackPositionBBT) || !(at.beat_type > 0 && at.ticks_per_beat > 0))
    return (Transport){rolling, DEFAULT_TEMPO, at.frame * (DEFAULT_TEMPO / 60.0) / client->rate};
  const double quarters = 4.0 / at.beat_type;
  const double beat = (at.bar - 1.0) * at.beats_per_bar + at.beat - 1 + at.tick / at.ticks_per_beat;
  return (Transport){rolling, at.beats_per_minute * quarters, beat * quarters};
}

static void render(Client *client, const EngineBuffers *buffers, void *midi_out, uint32_t from,
                   uint32_t to) {
  engine_render(client->engine, buffers, from, to - from);
  size_t count;
  const MidiOut *messages = engine_take_midi(client->engine, &count);
  for (size_t i = 0; i < count; i++)
    jack_midi_event_write(midi_out, messages[i].frame, messages[i].bytes, MIDI_SIZE);
}

// Nothing here depends on the period's length, so the server may change it at any time.
static int process(jack_nframes_t frames, void *context) {
  Client *client = context;
  const EngineBuffers buffers = jack_ports_buffers(&client->ports, frames);
  void *midi_in = jack_port_get_buffer(client->ports.signal[SIGNAL_EVENTS_IN], frames);
  void *midi_out = jack_port_get_buffer(client->ports.signal[SIGNAL_EVENTS_OUT], frames);
  jack_midi_clear_buffer(midi_out);
  take_window_input(client);
  engine_set_transport(client->engine, transport_of(client));

  uint32_t done = 0;
  jack_midi_event_t event;
  for (uint32_t i = 0; i < jack_midi_get_event_count(midi_in); i++) {
    if (jack_midi_event_get(&event, midi_in, i) != 0) continue;
    if (event.time > done && event.time < frames) {
      render(client, &buffers, midi_out, done, event.time);
      done = event.time;
    }
    engine_midi(client->engine, event.buffer, event.size);
  }
  render(client, &buffers, midi_out, done, frames);

  if (jack_ringbuffer_write_space(client->snapshots) >= sizeof client->snapshot &&
      engine_take_snapshot(client->engine, &client->snapshot))
    jack_ringbuffer_write(client->snapshots, (const char *)&client->snapshot,
                          sizeof client->snapshot);
  return 0;
}

static void on_shutdown(void *context) { ((Client *)context)->server_gone = true; }

static int on_sample_rate(jack_nframes_t rate, void *context) {
  ((Client *)context)->server_rate = rate;
  return 0;
}

// JACK's own messages are about its sockets; each failure is reported once, in plain words.
static void say_nothing(const char *message) { (void)message; }

static bool join_server(Client *client, const char *name, Error *error) {
  const size_t longest = (size_t)jack_client_name_size() - 2;
  if (name && (!name[0] || strlen(name) > longest || strchr(name, ':')))
    return error_set(error, "--name takes 1 to %zu bytes, and no colon", longest);
  jack_set_error_function(say_nothing);
  jack_set_info_function(say_nothing);
  jack_status_t status;
  client->jack = jack_client_open(name ? name : "swipple", JackNoStartServer, &status);
  if (!client->jack && (status & JackServerFailed))
    return error_set(error, "no JACK server is running. Start one, for instance with "
                            "QjackCtl, or under PipeWire run `pw-jack swipple-jack`");
  if (!client->jack) return error_set(error, "the JACK server refused the client");
  if (name && (status & JackNameNotUnique))
    return error_set(error, "a JACK client named '%s' is running already", name);
  return true;
}

static bool start(Client *client, const Options *options, Error *error) {
  client->server_rate = client->rate = jack_get_sample_rate(client->jack);
  if (client->rate < ENGINE_MIN_RATE || client->rate > ENGINE_MAX_RATE)
    return error_set(error, "JACK runs at %u Hz, and Swipple needs %d to %d Hz", client->rate,
                     ENGINE_MIN_RATE, ENGINE_MAX_RATE);
  client->engine = engine_create(client->rate);
  client->midi = jack_ringbuffer_create((size_t)QUEUED_MIDI * MIDI_SIZE);
  client->snapshots = jack_ringbuffer_create(QUEUED_SNAPSHOTS * sizeof(Snapshot));
  if (!client->engine || !client->midi || !client->snapshots) return error_no_memory(error);
  for (ParamId id = 0; id < PARAM_COUNT; id++) client_set(client, id, options->patch.value[id]);
  engine_watch(client->engine, options->window);
  if (!jack_ports_register(client->jack, &client->ports))
    return error_set(error, "the JACK server has no room for more ports");
  jack_set_process_callback(client->jack, process, client);
  jack_set_sample_rate_callback(client->jack, on_sample_rate, client);
  jack_on_shutdown(client->jack, on_shutdown, client);
  return jack_activate(client->jack) == 0 ||
         error_set(error, "the JACK server would not start the client");
}

// JACK 1.9.21 can deadlock when clients with metadata come or go at the same moment, so a user's
// instances take turns. Closing the returned descriptor ends the turn.
static int wait_for_turn(void) {
  const char *folder = getenv("XDG_RUNTIME_DIR");
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/swipple-jack-%u.lock", folder ? folder : "/tmp", getuid());
  const int lock = open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
  if (lock >= 0) (void)!lockf(lock, F_LOCK, 0);
  return lock;
}

static void end_turn(int lock) {
  if (lock >= 0) close(lock);
}

Client *client_open(const Options *options, Error *error) {
  Client *client = calloc(1, sizeof *client);
  if (!client) {
    error_no_memory(error);
    return NULL;
  }
  const int turn = wait_for_turn();
  const bool running = join_server(client, options->name, error) && start(client, options, error);
  end_turn(turn);
  if (running) return client;
  client_close(client);
  return NULL;
}

void client_close(Client *client) {
  const int turn = wait_for_turn();
  if (!client->server_gone) jack_ports_remove_metadata(&client->ports);
  if (client->jack) jack_client_close(client->jack);
  end_turn(turn);
  if (client->engine) engine_destroy(client->engine);
  if (client->midi) jack_ringbuffer_free(client->midi);
  if (client->snapshots) jack_ringbuffer_free(client->snapshots);
  free(client);
}

const char *client_name(const Client *client) { return jack_get_client_name(client->jack); }

bool client_is_running(const Client *client, Error *error) {
  if (client->server_gone) return error_set(error, "the JACK server has stopped");
  return client->server_rate == client->rate ||
         error_set(error, "JACK's sample rate has changed; start swipple-jack again");
}

bool client_connect(Client *client, Error *error) {
  const char **playback = jack_get_ports(client->jack, NULL, JACK_DEFAULT_AUDIO_TYPE,
                                         JackPortIsPhysical | JackPortIsInput);
  bool connected = (playback && playback[0]) || error_set(error, "JACK has no playback ports");
  for (int side = 0; playback && connected && side < 2; side++) {
    const char *to = playback[playback[1] ? side : 0];
    if (jack_connect(client->jack, jack_port_name(client->ports.signal[SIGNAL_OUT_L + side]), to))
      connected = error_set(error, "cannot connect to %s", to);
  }
  jack_free(playback);
  return connected;
}

void client_set(Client *client, ParamId id, float value) {
  client->controls[id] = value;
  client->controls_changed = true;
}

void client_send_midi(Client *client, const uint8_t bytes[3]) {
  if (jack_ringbuffer_write_space(client->midi) >= MIDI_SIZE)
    jack_ringbuffer_write(client->midi, (const char *)bytes, MIDI_SIZE);
}

Patch client_patch(const Client *client) {
  Patch patch;
  for (ParamId id = 0; id < PARAM_COUNT; id++) patch.value[id] = client->controls[id];
  return patch;
}

bool client_take_picture(Client *client, Snapshot *frame) {
  return jack_ringbuffer_read_space(client->snapshots) >= sizeof *frame &&
         jack_ringbuffer_read(client->snapshots, (char *)frame, sizeof *frame);
}
