// Measurements of a rendered signal, in decibels, cents and hertz.
#ifndef TESTS_ENGINE_MEASURE_H
#define TESTS_ENGINE_MEASURE_H

#include <stddef.h>

typedef struct {
  const float *x;
  size_t frames;
  double rate;
} Signal;

// The part between two times, in seconds.
Signal signal_part(Signal signal, double from, double to);

double note_hertz(double note);
double level_db(Signal signal); // RMS, against 1
double peak_of(Signal signal);
double mean_of(Signal signal);
double correlation(Signal a, Signal b);
double largest_difference(Signal a, Signal b);

// The largest sixth difference: a step shows in it, and a smooth low tone does not. Cutting one
// note dead measures about -26, and the corner where its attack begins about -65.
double click_db(Signal signal);

// How much each cycle of `period` frames differs from the next: 0 is noise, and below -40 a pure
// tone.
double roughness_db(Signal signal, size_t period);

// The rest take a spectrum, in which a line is about 12 / duration hertz wide down to -120 dB.

typedef struct {
  double *power; // the caller frees it
  size_t bins;   // below 20 kHz
  double bin_hertz, total;
} Spectrum;

Spectrum spectrum_of(Signal signal);

// How far from `hertz` the strongest line within `reach` cents of it lies.
double cents_off(Signal signal, double hertz, double reach);

// Shares of the power below 20 kHz.
double band_db(Signal signal, double low, double high);
// Below 48 kHz this leaves out the top of the band, where the decimator lets aliases through.
double between_harmonics_db(Signal signal, double pitch);
double harmonic_db(Signal signal, double pitch, int harmonic);

double centroid_hertz(Signal signal);

#endif
