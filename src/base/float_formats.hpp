#pragma once

#include <cstdint>
#include <span>

// Conversions to float32. `out` must not overlap the input.
namespace beamkit {

// From the bits of IEEE 754 half-precision numbers, exactly.
void widenHalves(std::span<const std::uint16_t> halves, float* out);
void narrowDoubles(std::span<const double> doubles, float* out);

}  // namespace beamkit
