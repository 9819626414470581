// Which of the kernel's optional work a seat needs. Audio thread.
#ifndef CORE_KERNEL_FEATURES_H
#define CORE_KERNEL_FEATURES_H

#include "core/kernel/seats.h"

// Those that these coefficients call for, where each row is `stride` floats after the last.
unsigned features_of(const float *c, int stride);

// Those that its coefficients call for, now or at the end of their ramps.
unsigned features_in_use(const Seating *seating, const Seat *seat);

// Also resets the state of each feature that begins. While a seat does not use a feature, its state
// there depends on whether its neighbours do.
void seat_set_features(Seating *seating, Seat *seat, unsigned features, uint32_t noise_seed);

#endif
