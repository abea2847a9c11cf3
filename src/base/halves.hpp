#pragma once

#include <cstdint>
#include <span>

namespace beamkit {

// Converts IEEE 754 half-precision numbers, exactly. `out` must not overlap them.
void widenHalves(std::span<const std::uint16_t> halves, float* out);

}  // namespace beamkit
