#include "base/sum_exp.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "base/block_maxima.hpp"
#include "base/simd.hpp"

namespace beamkit {
namespace {

using simd::bitsOf;
using simd::Floats;
using simd::fromBits;
using simd::Integers;
using simd::lanes;
using simd::load;
using simd::pinned;

constexpr float log2e = std::numbers::log2e_v<float>;
// Floats would lose small terms over a whole row, so each run of this many blocks goes into a double.
constexpr std::size_t runLength = 32;

// 2^n from a float's exponent bits, times a polynomial for the rest.
class PreciseSum {
 public:
  explicit PreciseSum(float maximum) : maximum_(maximum) {}

  // Each vector takes three calls to reach the sum. Done in one, its chain of dependent steps is too long for the
  // processor to overlap with the next ones.
  [[gnu::always_inline]] void add(Floats values) {
    const Floats square = cubic_ * cubic_;
    sum_ += square * (square * power_);
    cubic_ = ((fraction_ + a_) * fraction_ + b_) * fraction_ + c_;
    power_ = fromBits(bitsOf(rounded_) << 23);
    // Negative floats grow as unsigned integers, so an integer minimum keeps the exponent in range.
    const Floats exponent = fromBits(simd::smallerBits(bitsOf(values - maximum_), bitsOf(lowest_))) * log2e_;
    rounded_ = exponent + rounder_;
    fraction_ = exponent - (rounded_ - rounder_);
  }

  [[gnu::always_inline]] void addBlock(const float* values) {
    const Floats before = std::exchange(sum_, 0.0F);
#pragma clang loop unroll_count(2)
    for (std::size_t i = 0; i < blockSize; i += lanes) add(load(values + i));
    sum_ += before;
  }

  // Of the vectors that have reached the sum.
  double total() const { return xsimd::reduce_add(sum_) / double{atZero}; }

 private:
  // (f³ + a f² + b f + c)⁴ / c⁴ stands for 2^f on [-0.5, 0.5]. With k = ln 2 / 4, the Taylor cubic of 2^(f/4) over its
  // leading coefficient has a = 3/k, b = 6/k² and c = 6/k³, or 17.312, 199.81 and 1153.07. The constants below are
  // those, moved a little to spread the error over the interval. The relative error is then 0 at f = 0, and at most
  // 1.7e-6 on a grid of 2,001 points; it bounds that of the sum, apart from rounding. Squaring takes the place of a
  // fourth-degree term because processors run multiplications beside the additions, which are the bottleneck.
  static constexpr float c = 1153.7227F;
  static constexpr float atZero = (c * c) * (c * c);
  Floats a_ = pinned(17.33115F);
  Floats b_ = pinned(199.92506F);
  Floats c_ = pinned(c);
  Floats maximum_;
  Floats lowest_ = pinned(-80);
  Floats log2e_ = pinned(log2e);
  // Adding 2^23 + 127 rounds to an integer, and leaves it in the low bits with a float's bias.
  Floats rounder_ = pinned(8388735);

  Floats rounded_ = 0.0F;
  Floats fraction_ = 0.0F;
  Floats cubic_ = 0.0F;
  Floats power_ = 0.0F;
  Floats sum_ = 0.0F;
};

// Of the blocks whose bits are set, then of a tail of less than a block.
[[gnu::noinline]] double sumPrecisely(const float* values, unsigned blocks, std::span<const float> tail,
                                      float maximum) {
  PreciseSum sum(maximum);
  for (; blocks != 0; blocks &= blocks - 1) sum.addBlock(values + std::countr_zero(blocks) * blockSize);
  for (; tail.size() >= lanes; tail = tail.subspan(lanes)) sum.add(load(tail.data()));
  constexpr float none = -std::numeric_limits<float>::infinity();
  if (!tail.empty()) sum.add({tail[0], tail.size() > 1 ? tail[1] : none, tail.size() > 2 ? tail[2] : none, none});
  sum.add(none);
  sum.add(none);
  return sum.total();
}

// An exponent in fixed point, read as a float's bits, joins the powers of two with straight lines. That is off by up
// to 3%, by an amount that repeats with every power. Adding the same half a power on leaves 0.8%, and shifting each
// lane and block by another part of a power makes those errors cancel, even where all the values are equal.
[[gnu::noinline]] double sumRoughly(const float* values, unsigned blocks, float maximum) {
  // Floats from 2^9 to 2^10 have 14 bits of fraction, which a shift by 9 makes the top of a mantissa.
  constexpr float fixedPoint = 512;
  // Fractions whose multiples spread evenly over a power, and that 14 bits hold exactly. The weights undo them.
  constexpr float blockShift = 5.0F / 32;
  constexpr float blockWeight = 0.89735454F;  // 2^-blockShift
  constexpr float laneShift = 17.0F / 128;
  // The mean of (1 + f) / 2^f for f from 0 to 1. Dividing by it leaves the error without a bias.
  constexpr double meanOfLines = 0.5 / (std::numbers::ln2 * std::numbers::ln2);

  const Floats scale = pinned(log2e);
  const auto lowest = xsimd::bitwise_cast<std::int32_t>(pinned(fixedPoint + 32));
  const auto halfPower = xsimd::bitwise_cast<std::int32_t>(pinned(std::bit_cast<float>(1 << 22)));
  Floats offset = Floats(0, laneShift, 2 * laneShift, 3 * laneShift) + (fixedPoint + 127 - maximum * log2e);
  Floats weight(1, 0.91205169F, 0.83183829F, 0.75867952F);  // 2^-(lane × laneShift)
  const Floats shift = pinned(blockShift);
  const Floats decay = pinned(blockWeight);
  Floats sum(0.0F);
  Floats halfOnSum(0.0F);
  for (; blocks != 0; blocks &= blocks - 1, offset += shift, weight *= decay) {
    const float* block = values + std::countr_zero(blocks) * blockSize;
    const auto line = [&](std::size_t i) {
      return simd::larger(xsimd::bitwise_cast<std::int32_t>(load(block + i) * scale + offset), lowest) << 9;
    };
    const auto add = [](Integers a, Integers b) {
      return xsimd::bitwise_cast<float>(a) + xsimd::bitwise_cast<float>(b);
    };
    Floats plain(0.0F);
    Floats halfOn(0.0F);
    // Unrolled, this runs out of registers.
#pragma clang loop unroll(disable)
    for (std::size_t i = 0; i < blockSize; i += 4 * lanes) {
      const Integers a = line(i);
      const Integers b = line(i + lanes);
      const Integers c = line(i + 2 * lanes);
      const Integers d = line(i + 3 * lanes);
      plain += add(a, b) + add(c, d);
      halfOn += add(a + halfPower, b + halfPower) + add(c + halfPower, d + halfPower);
    }
    sum += plain * weight;
    halfOnSum += halfOn * weight;
  }
  return (xsimd::reduce_add(sum) + xsimd::reduce_add(halfOnSum) / std::numbers::sqrt2) / (2 * meanOfLines);
}

unsigned blocksBelow(const float* maxima, std::size_t count, float limit) {
  unsigned below = 0;
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) below |= static_cast<unsigned>((load(maxima + i) < limit).mask()) << i;
  for (; i < count; ++i) below |= static_cast<unsigned>(maxima[i] < limit) << i;
  return below;
}

}  // namespace

double sumOfExponentials(std::span<const float> values, float maximum) {
  if (values.size() < blockSize) return sumPrecisely(nullptr, 0, values, maximum);
  return sumOfExponentials(values, nullptr, maximum, 1);
}

double sumOfExponentials(std::span<const float> values, const float* maxima, float maximum, double atLeast) {
  // What is left of the rough terms' errors grows with their size and their sum, so the more that they add up to, the
  // smaller the next ones must be. A rough term is at most e^-11 of the sum and off by at most 0.8%, so none moves it
  // by more than 1.4e-7. The total error, 5e-6, is measured on hard rows and not proved: it relies on errors
  // cancelling.
  constexpr float logOfLargestRoughTerm = -11;
  constexpr double shareThatLowersItByOne = 0.008;
  // Large values would leave the fixed point too few bits.
  const bool mayBeRough = maxima != nullptr && std::abs(maximum) < 512;
  const auto roughBelow = static_cast<float>(mayBeRough ? maximum + std::log(atLeast) + logOfLargestRoughTerm : 0);
  double precise = 0;
  double rough = 0;
  for (std::size_t first = 0; !values.empty(); first += runLength) {
    const std::span<const float> run = values.first(std::min(values.size(), runLength * blockSize));
    const std::size_t count = run.size() / blockSize;
    const float limit = roughBelow - static_cast<float>(rough / (shareThatLowersItByOne * atLeast));
    const unsigned low = mayBeRough ? blocksBelow(maxima + first, count, limit) : 0;
    const unsigned high = static_cast<unsigned>((std::uint64_t{1} << count) - 1) & ~low;
    const std::span<const float> tail = run.subspan(count * blockSize);
    if (low != 0) rough += sumRoughly(run.data(), low, maximum);
    if (high != 0 || !tail.empty()) precise += sumPrecisely(run.data(), high, tail, maximum);
    values = values.subspan(run.size());
  }
  return precise + rough;
}

}  // namespace beamkit
