// What a stereo recording sounds like, in a few numbers that can be compared. The tests of both
// banks use it.
#ifndef TESTS_BANK_PORTRAIT_H
#define TESTS_BANK_PORTRAIT_H

#include "tests/engine/measure.h"

enum { PORTRAIT_SPANS = 4, PORTRAIT_OCTAVES = 9, PORTRAIT_GLIMPSES = 2 };

// All in dBFS, and no lower than a floor some 45 dB under one note.
typedef struct {
  double octave[PORTRAIT_SPANS][PORTRAIT_OCTAVES]; // around 44 Hz, 88 Hz and so on, as time goes by
  double side[PORTRAIT_SPANS];                     // half of left minus right
  double noise[PORTRAIT_GLIMPSES]; // what lies between the spectrum's lines, early and later
} Portrait;

// Needs at least 0.6 s.
Portrait portrait_of(Signal left, Signal right);

// In decibels: the RMS difference of the octaves that are heard in either. A change of width or of
// noise counts instead if it is more than twice as large.
double portrait_distance(const Portrait *a, const Portrait *b);

// In decibels: how far the octaves that are heard rise and fall from span to span, as an RMS.
double portrait_movement(const Portrait *portrait);

// In LUFS, by libebur128: of the whole, and of the loudest 0.4 s.
typedef struct {
  double integrated, loudest;
} Lufs;

Lufs lufs_of(Signal left, Signal right);

#endif
