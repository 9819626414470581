#include "tests/fx/insert.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/plugin/dice.h"

enum { KEPT_SIGNALS = 32, SETTINGS_SIZE = 512 };

static Signal of_frames(size_t frames, float **samples) {
  static float *kept[KEPT_SIGNALS];
  static unsigned turn;
  float **place = &kept[turn++ % KEPT_SIGNALS];
  free(*place);
  *place = calloc(frames + 1, sizeof **place);
  if (samples) *samples = *place;
  return (Signal){*place, frames, HOST_RATE};
}

Signal blank(double seconds, float **samples) {
  return of_frames((size_t)lround(seconds * HOST_RATE), samples);
}

Signal tone(double hertz, double peak, double seconds) {
  float *x;
  const Signal signal = blank(seconds, &x);
  for (size_t n = 0; n < signal.frames; n++)
    x[n] = (float)(peak * sin(2 * M_PI * hertz * (double)n / HOST_RATE));
  return signal;
}

Signal noise(double rms, double seconds) {
  float *x;
  const Signal signal = blank(seconds, &x);
  Dice dice = {1};
  for (size_t n = 0; n < signal.frames; n++)
    x[n] = (float)(rms * sqrt(3) * (dice_bits(&dice) * 0x1p-31 - 1));
  return signal;
}

Signal tap(double seconds) {
  float *x;
  const Signal signal = blank(seconds, &x);
  x[0] = 0.5f;
  return signal;
}

Signal joined(Signal first, Signal second) {
  float *x;
  const Signal signal = of_frames(first.frames + second.frames, &x);
  memcpy(x, first.x, first.frames * sizeof *x);
  memcpy(x + first.frames, second.x, second.frames * sizeof *x);
  return signal;
}

Signal summed(Signal a, Signal b) {
  float *x;
  const Signal signal = of_frames(a.frames > b.frames ? a.frames : b.frames, &x);
  for (size_t n = 0; n < a.frames; n++) x[n] = a.x[n];
  for (size_t n = 0; n < b.frames; n++) x[n] += b.x[n];
  return signal;
}

double line_db(Signal signal, double hertz) {
  return level_db(signal) + harmonic_db(signal, hertz, 1);
}

static const char *const PORTS[2][2][2] = {{{"in"}, {"out"}},
                                           {{"in_l", "in_r"}, {"out_l", "out_r"}}};

Insert *insert_open_at(double rate, const char *uri, const char *settings) {
  static Insert insert;
  if (insert.host) host_close(insert.host);
  insert = (Insert){host_open(uri, rate), strcmp(uri, SWIPPLE_FX_URI) == 0 ? 2 : 1, .block = 512};
  assert_non_null(insert.host);
  for (int side = 0; side < insert.channels; side++) {
    insert.in[side] = host_signal(insert.host, PORTS[insert.channels - 1][0][side]);
    insert.out[side] = host_signal(insert.host, PORTS[insert.channels - 1][1][side]);
  }
  host_set(insert.host, "mix", 1);
  insert_set(&insert, settings);
  return &insert;
}

Insert *insert_open(const char *uri, const char *format, ...) {
  char settings[SETTINGS_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(settings, sizeof settings, format, arguments);
  va_end(arguments);
  return insert_open_at(HOST_RATE, uri, settings);
}

static void set_port(void *host, ParamId id, float value) {
  host_set(host, param_table[id].symbol, value);
}

void insert_set(Insert *insert, const char *settings) {
  rig_read_settings(settings, set_port, insert->host);
}

void insert_connect(Insert *insert) {
  for (int side = 0; side < insert->channels; side++) {
    host_connect(insert->host, PORTS[insert->channels - 1][0][side], insert->in[side]);
    host_connect(insert->host, PORTS[insert->channels - 1][1][side], insert->out[side]);
  }
}

size_t insert_latency(Insert *insert) {
  host_run(insert->host, 0);
  return (size_t)insert->host->port[host_index(insert->host, "latency")].value;
}

Signal insert_play_pair(Insert *insert, Signal left, Signal right) {
  float *left_out, *right_out;
  const Signal result = of_frames(left.frames, &left_out);
  insert->right = of_frames(left.frames, &right_out);
  for (size_t done = 0, count; done < left.frames; done += count) {
    count = left.frames - done < insert->block ? left.frames - done : insert->block;
    for (int side = 0; side < insert->channels; side++)
      memcpy(insert->in[side], (side ? right : left).x + done, count * sizeof(float));
    host_run(insert->host, (uint32_t)count);
    for (int side = 0; side < insert->channels; side++)
      memcpy((side ? right_out : left_out) + done, insert->out[side], count * sizeof(float));
  }
  return result;
}

Signal insert_play(Insert *insert, Signal input) { return insert_play_pair(insert, input, input); }
