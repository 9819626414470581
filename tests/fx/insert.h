// The built effect on a track: sounds to put through it, and what comes out. A Signal from here is
// valid until 32 more have been made.
#ifndef TESTS_FX_INSERT_H
#define TESTS_FX_INSERT_H

#include "tests/engine/rig.h"
#include "tests/plugin/host.h"

typedef struct {
  Host *host;
  int channels;
  uint32_t block;
  float *in[2], *out[2]; // the buffers that the ports are connected to
  Signal right;          // of the last sound played, if there are two channels
} Insert;

// Settings are "symbol=value" with commas between, and take choices by name. Mix begins at 1.
// Opening an insert closes the last.
Insert *insert_open(const char *uri, const char *format, ...) __attribute__((format(printf, 2, 3)));
Insert *insert_open_at(double rate, const char *uri, const char *settings);
void insert_set(Insert *insert, const char *settings);
void insert_connect(Insert *insert); // after a change to `in` or `out`
size_t insert_latency(Insert *insert);

// Each returns the left output, which is late by the latency.
Signal insert_play(Insert *insert, Signal input);
Signal insert_play_pair(Insert *insert, Signal left, Signal right);

// Silence, which the caller may write into through `samples`, unless that is NULL.
Signal blank(double seconds, float **samples);
Signal tone(double hertz, double peak, double seconds);
Signal noise(double rms, double seconds); // each begins the same
Signal tap(double seconds);               // one sample of 0.5, and then silence
Signal joined(Signal first, Signal second);
Signal summed(Signal a, Signal b);

// The level of a line, against full scale.
double line_db(Signal signal, double hertz);

#endif
