// Reading a signal between its samples, by the polynomial through those around. Any thread.
#ifndef CORE_DSP_LAGRANGE_H
#define CORE_DSP_LAGRANGE_H

enum { LAGRANGE_MOST_POINTS = 12 };

// The weights on `points` successive samples that give the signal at `place`, counted from the
// first. They are best in the middle, where no frequency is raised.
static inline void lagrange_weights(int points, float place, float *weight) {
  static const float PER_FACTORIAL[LAGRANGE_MOST_POINTS] = {
      1,          1,           1.0f / 2,     1.0f / 6,      1.0f / 24,      1.0f / 120,
      1.0f / 720, 1.0f / 5040, 1.0f / 40320, 1.0f / 362880, 1.0f / 3628800, 1.0f / 39916800};
  float rising = 1, falling = 1;
  for (int n = 0; n < points; n++) {
    weight[n] = rising * PER_FACTORIAL[n];
    rising *= place - (float)n;
  }
  for (int n = points - 1; n >= 0; n--) {
    weight[n] *= falling * PER_FACTORIAL[points - 1 - n];
    falling *= (float)n - place;
  }
}

#endif
