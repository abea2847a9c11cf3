#pragma once

#include <cstdint>
#include <limits>

namespace beamkit {

using Token = std::int32_t;
inline constexpr Token noToken = -1;

// The log of probability 0.
inline constexpr double impossible = -std::numeric_limits<double>::infinity();

}  // namespace beamkit
