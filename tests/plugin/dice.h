// Seeded random numbers that are the same on every machine (SplitMix64).
#ifndef TESTS_PLUGIN_DICE_H
#define TESTS_PLUGIN_DICE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  uint64_t state;
} Dice;

static inline uint32_t dice_bits(Dice *dice) {
  uint64_t z = dice->state += 0x9e3779b97f4a7c15u;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
  z = (z ^ z >> 27) * 0x94d049bb133111ebu;
  return (uint32_t)((z ^ z >> 31) >> 32);
}

// From 0 to `sides` - 1.
static inline uint32_t dice_roll(Dice *dice, uint32_t sides) { return dice_bits(dice) % sides; }

static inline bool dice_one_in(Dice *dice, uint32_t sides) { return dice_roll(dice, sides) == 0; }

// From 0 to 1, with a fifth of the throws on the very ends, where faults gather.
static inline float dice_fraction(Dice *dice) {
  if (dice_one_in(dice, 5)) return (float)dice_roll(dice, 2);
  return (float)dice_roll(dice, 1 << 24) / (1 << 24);
}

#endif
