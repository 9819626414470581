#include "core/dsp/maths.h"

SinCos sin_cos(double radians) {
  // Pi / 2 in two parts. The first has 33 bits, so that its product with `quarters` is exact.
  const double quarters = nearest_whole(radians * (2 / PI));
  const double x = radians - quarters * 1.57079632673412561417 - quarters * 6.07710050650619225e-11;
  const double x2 = x * x;

  // The Taylor series, as nested ratios of successive terms.
  double s = 1, c = 1;
#pragma GCC unroll 8
  for (int n = 16; n > 0; n -= 2) {
    s = 1 - s * (x2 * (1.0 / (n * (n + 1))));
    c = 1 - c * (x2 * (1.0 / (n * (n - 1))));
  }
  s *= x;

  const int64_t quadrant = quarters > -0x1p62 && quarters < 0x1p62 ? (int64_t)quarters : 0;
  switch (quadrant & 3) {
  case 0: return (SinCos){s, c};
  case 1: return (SinCos){c, -s};
  case 2: return (SinCos){-s, -c};
  default: return (SinCos){-c, s};
  }
}
