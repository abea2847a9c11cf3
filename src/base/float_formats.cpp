#include "base/float_formats.hpp"

#include <algorithm>
#include <array>

#include "base/simd.hpp"

namespace beamkit {

// It never computes with subnormal floats, which are slow on some processors.
[[gnu::noinline]] void widenHalves(std::span<const std::uint16_t> halves, float* out) {
  using simd::bitsOf;
  using simd::Floats;
  using simd::fromBits;
  using simd::lanes;
  const Floats sign = simd::pinned(-0.0F);
  // Its bits are the difference between the two formats' exponent biases.
  const Floats biasChange = simd::pinned(0x1p-15F);
  const Floats smallestNormal = simd::pinned(0x1p-14F);
  const Floats infinite = simd::pinned(0x1p16F);
  const Floats infinity = simd::pinned(std::numeric_limits<float>::infinity());
  const auto widen = [&](const std::uint16_t* four) {
    const simd::Bits high = simd::loadHalves(four) << 16;
    const Floats normal = fromBits((high << 1 >> 4) + bitsOf(biasChange));
    // The second is right, and the smaller, only for a subnormal half.
    const Floats finite = xsimd::min(normal, normal + normal - smallestNormal);
    return finite | (xsimd::bitwise_cast(normal >= infinite) & infinity) | (fromBits(high) & sign);
  };

  for (; halves.size() >= lanes; halves = halves.subspan(lanes), out += lanes)
    widen(halves.data()).store_unaligned(out);
  std::array<std::uint16_t, lanes> last{};
  std::array<float, lanes> widened{};
  std::copy(halves.begin(), halves.end(), last.begin());
  widen(last.data()).store_unaligned(widened.data());
  std::copy_n(widened.begin(), halves.size(), out);
}

[[gnu::noinline]] void narrowDoubles(std::span<const double> doubles, float* __restrict out) {
#pragma clang loop interleave_count(4)
  for (const double value : doubles) *out++ = static_cast<float>(value);
}

}  // namespace beamkit
