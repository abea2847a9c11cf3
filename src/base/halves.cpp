#include "base/halves.hpp"

#include <bit>

namespace beamkit {

// Free of branches, so that the compiler vectorises it, and of subnormal floats, which are slow on some processors.
void widenHalves(std::span<const std::uint16_t> halves, float* __restrict out) {
  constexpr std::uint32_t exponentMask = 0x7c00U << 13;
  constexpr std::uint32_t biasChange = (127U - 15U) << 23;
  constexpr float smallestNormalHalf = 0x1p-14F;
  for (const std::uint32_t half : halves) {
    const std::uint32_t magnitude = (half & 0x7fffU) << 13;
    const std::uint32_t exponent = magnitude & exponentMask;
    const std::uint32_t normal = magnitude + (exponent == exponentMask ? 2 * biasChange : biasChange);
    const float subnormal = std::bit_cast<float>(normal + (1U << 23)) - smallestNormalHalf;
    const std::uint32_t bits = exponent == 0 ? std::bit_cast<std::uint32_t>(subnormal) : normal;
    *out++ = std::bit_cast<float>(bits | (half & 0x8000U) << 16);
  }
}

}  // namespace beamkit
