#pragma once

#include <span>

namespace beamkit {

// The sum of exp(value - maximum), with a relative error below 5e-6. `maxima` are those of block_maxima.hpp, and
// `maximum` is finite.
double sumOfExponentials(std::span<const float> values, const float* maxima, float maximum);

}  // namespace beamkit
