// From a voice's controls to the kernel's coefficients for the pickups, the shapers and the filter.
#ifndef CORE_VOICE_TONE_COEFFICIENTS_H
#define CORE_VOICE_TONE_COEFFICIENTS_H

#include "core/control/controls.h"
#include "core/voice/level.h"

// The RMS of a levelled voice as it reaches the folder.
#define VOICE_RMS 0.5f

// Writes the rows from PICK_POSITION to MIX_HIGH, for a lane with this `oversampling`.
// `filter_octaves` is what the envelope adds to the cutoff.
void tone_coefficients(const CoefficientInputs *in, const Level *level,
                       const Smoother filter[FILTER_TYPES], float filter_octaves, int oversampling,
                       float c[COEFFICIENT_ROWS]);

// The steps a frame that the saturator calls for.
float saturation_demand(const CoefficientInputs *in);

// The DC blockers' leak a frame. Their corner follows the pitch, so they settle within two cycles.
float blocker_leak(const CoefficientInputs *in);

#endif
