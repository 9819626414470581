// usage: sound FILE CV_FILE
// Prints a render's pitch, level and spectral shape, as sounds.sh records them.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <sndfile.h>

#include "core/params/params.h"
#include "tests/engine/measure.h"

enum { MAX_FRAMES = 1 << 18, BANDS = 5 };
#define LOWEST_EDGE 100.0 // hertz; each band spans an octave and a half
#define LOWEST_PITCH 25.0 // a slow modulator has no line, and its pitch is given as 0
#define FLOOR_DB (-60.0)

// Valid until the next call.
static Signal channel_of(const char *path, int channel) {
  static float frames[MAX_FRAMES * CV_OUT_COUNT], samples[MAX_FRAMES];
  SF_INFO info = {0};
  SNDFILE *file = sf_open(path, SFM_READ, &info);
  if (!file || channel >= info.channels || info.channels > CV_OUT_COUNT) {
    fprintf(stderr, "cannot read channel %d of %s\n", channel + 1, path);
    exit(EXIT_FAILURE);
  }
  const size_t count = (size_t)sf_readf_float(file, frames, MAX_FRAMES);
  sf_close(file);
  for (size_t i = 0; i < count; i++)
    samples[i] = frames[i * (size_t)info.channels + (size_t)channel];
  return (Signal){samples, count, info.samplerate};
}

static void print_db(double value) { printf(" %6.1f", fmax(value, FLOOR_DB)); }

int main(int argc, char **argv) {
  if (argc != 3) return EXIT_FAILURE;
  const Signal left = channel_of(argv[1], 0);
  const double seconds = (double)left.frames / left.rate;
  // A spectrum weighs the middle most, so a short sound gets a short one.
  const Signal body =
      signal_part(left, 0, level_db(signal_part(left, 0.3, 1)) > -50 ? seconds : 0.2);

  const double middle = 440, strongest = middle * exp2(cents_off(body, middle, 5400) / 1200);
  printf("%8.2f", level_db(left) > FLOOR_DB && strongest > LOWEST_PITCH ? strongest : 0);
  for (int third = 0; third < 3; third++)
    print_db(level_db(signal_part(left, seconds * third / 3, seconds * (third + 1) / 3)));
  for (int band = 0; band < BANDS; band++) {
    const double top = LOWEST_EDGE * exp2(1.5 * (band + 1));
    print_db(band_db(body, band == 0 ? 0 : top / exp2(1.5), band + 1 < BANDS ? top : INFINITY));
  }
  print_db(level_db(channel_of(argv[1], 1)));
  print_db(level_db(channel_of(argv[2], CV_OUT_X2)));
  putchar('\n');
  return EXIT_SUCCESS;
}
