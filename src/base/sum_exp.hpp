#pragma once

#include <span>

namespace beamkit {

// The sum of exp(value - maximum), within 2e-6 of it. `maximum` is finite, and no value is above it.
double sumOfExponentials(std::span<const float> values, float maximum);

// The same for a whole row, with its block maxima and a lower bound of the sum. It is about twice as fast where
// most blocks are far below the maximum, and within about 5e-6.
double sumOfExponentials(std::span<const float> values, const float* maxima, float maximum, double atLeast);

}  // namespace beamkit
