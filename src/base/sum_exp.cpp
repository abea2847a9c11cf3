#include "base/sum_exp.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>

#include "base/block_maxima.hpp"
#include "base/simd.hpp"

namespace beamkit {
namespace {

using simd::Bits;
using simd::Floats;
using simd::lanes;
using simd::load;

// (f³ + a f² + b f + c)⁴ / c⁴ is within 2e-6 of 2^f on [-0.5, 0.5], and exact at 0. Squaring takes the place of a
// fourth-degree term because processors run multiplications beside the additions, which are the bottleneck.
constexpr float cubicA = 17.33115F;
constexpr float cubicB = 199.92506F;
constexpr float cubicC = 1153.7227F;
constexpr float polynomialAtZero = (cubicC * cubicC) * (cubicC * cubicC);

// The rough exponential is within 3%, so blocks that hold less than this share of the sum add under 1e-6 of error.
constexpr float logRoughShare = -10.4F;
constexpr double roughScale = -0.97;

class Exponential {
 public:
  explicit Exponential(float maximum) : maximum_(maximum) {}

  // Times polynomialAtZero.
  Floats precise(Floats values) const {
    const Floats exponent = exponentOf(values);
    // Adding 2^23 + 127 rounds to an integer, and leaves it in the low bits with a float's bias.
    const Floats rounder(8388735.0F);
    const Floats rounded = exponent + rounder;
    const Floats f = exponent - (rounded - rounder);
    const Floats cubic = ((f + cubicA) * f + cubicB) * f + cubicC;
    const Floats square = cubic * cubic;
    return square * square * simd::fromBits(simd::bitsOf(rounded) << 23);
  }

  // Over roughScale. The exponent in fixed point, read as a float's bits, interpolates between powers of two.
  // The shift also leaves a set bit in the sign.
  Floats rough(Floats values) const { return simd::fromBits(simd::bitsOf(exponentOf(values) + 383.0F) << 8); }

 private:
  // In base 2. Negative floats grow as unsigned integers, so an integer minimum keeps the result in range.
  Floats exponentOf(Floats values) const {
    const Bits lowest(std::bit_cast<std::uint32_t>(-80.0F));
    return simd::fromBits(simd::smallerBits(simd::bitsOf(values - maximum_), lowest)) * std::numbers::log2e_v<float>;
  }

  Floats maximum_;
};

template <class Function>
[[gnu::always_inline]] inline Floats sumOfBlock(const float* values, Function function) {
  Floats sum = function(load(values)) + function(load(values + lanes));
#pragma clang loop unroll(full)
  for (std::size_t i = 2 * lanes; i < blockSize; i += 2 * lanes) {
    sum += function(load(values + i)) + function(load(values + i + lanes));
  }
  return sum;
}

Floats sumOfTail(std::span<const float> values, const Exponential& exponential) {
  Floats sum(0.0F);
  for (; values.size() >= lanes; values = values.subspan(lanes)) sum += exponential.precise(load(values.data()));
  if (values.empty()) return sum;
  constexpr float none = -std::numeric_limits<float>::infinity();
  const Floats last(values[0], values.size() > 1 ? values[1] : none, values.size() > 2 ? values[2] : none, none);
  return sum + exponential.precise(last);
}

}  // namespace

double sumOfExponentials(std::span<const float> values, const float* maxima, float maximum) {
  const Exponential exponential(maximum);
  const std::size_t blocks = values.size() / blockSize;
  const auto logSize = static_cast<float>(std::bit_width(values.size())) * std::numbers::ln2_v<float>;
  const float roughBelow = maximum + (logRoughShare - logSize);
  double precise = xsimd::reduce_add(sumOfTail(values.subspan(blocks * blockSize), exponential));
  Floats rough(0.0F);
  // Floats would lose small terms over a whole row, so each run of blocks goes into a double.
  constexpr std::size_t runLength = 8;
  for (std::size_t first = 0; first < blocks; first += runLength) {
    Floats run(0.0F);
    for (std::size_t block = first; block < std::min(blocks, first + runLength); ++block) {
      const float* start = values.data() + block * blockSize;
      if (maxima[block] < roughBelow) {
        rough += sumOfBlock(start, [&](Floats part) { return exponential.rough(part); });
      } else {
        run += sumOfBlock(start, [&](Floats part) { return exponential.precise(part); });
      }
    }
    precise += xsimd::reduce_add(run);
  }
  return precise / polynomialAtZero + xsimd::reduce_add(rough) * roughScale;
}

}  // namespace beamkit
