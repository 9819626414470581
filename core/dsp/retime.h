// Turns a signal's recent past into what it would be at another rate. Any thread.
#ifndef CORE_DSP_RETIME_H
#define CORE_DSP_RETIME_H

// A signal's past, read from the newest sample backward. That is one sample before now.
typedef struct {
  float *newest;
  int stride; // floats from one sample to the next newer
  int count;
} Past;

// Fills `to`, whose rate is 2^octaves times that of `from`. A lower rate takes every so-manyth
// sample, so the signal must fit it. Beyond the oldest sample of `from`, that one is repeated.
void retime(Past from, Past to, int octaves);

#endif
