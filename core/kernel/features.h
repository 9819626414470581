// Which of the kernel's optional work a seat needs. Audio thread.
#ifndef CORE_KERNEL_FEATURES_H
#define CORE_KERNEL_FEATURES_H

#include "core/kernel/seats.h"

// Those that these coefficients call for.
unsigned features_of(const float c[COEFFICIENT_ROWS]);

// The rows that the tone pass neither reads nor moves without a feature that these lack.
RowSet rows_idle_with(unsigned features);

// Also resets the state of each feature that begins. While a seat does not use a feature, its state
// there depends on whether its neighbours do.
void seat_set_features(Seating *seating, Seat *seat, unsigned features, uint32_t noise_seed);

#endif
