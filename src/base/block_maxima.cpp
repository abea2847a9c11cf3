#include "base/block_maxima.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/simd.hpp"

namespace beamkit {
namespace {

using simd::Floats;
using simd::lanes;
using simd::load;

// A maximum can lose a NaN, but a sum of products cannot, and multiplying runs beside the maxima where adding would
// not.
struct AnyScores {
  static constexpr bool needsProduct = true;
  static Floats larger(Floats a, Floats b) { return xsimd::max(a, b); }
};

// As unsigned integers, probabilities keep their order, and NaNs and negative numbers come above them all.
struct Probabilities {
  static constexpr bool needsProduct = false;
  static Floats larger(Floats a, Floats b) {
    return simd::fromBits(simd::largerBits(simd::bitsOf(a), simd::bitsOf(b)));
  }
};

// Unlike products, a sum is not spoilt by values of -Infinity.
bool sumIsNan(std::span<const float> values) {
  Floats sum(0.0F);
  for (; values.size() >= 4 * lanes; values = values.subspan(4 * lanes)) {
    const float* next = values.data();
    sum += (load(next) + load(next + lanes)) + (load(next + 2 * lanes) + load(next + 3 * lanes));
  }
  return std::isnan(std::accumulate(values.begin(), values.end(), xsimd::reduce_add(sum)));
}

template <class Kind>
class Summarizer {
 public:
  RowSummary run(std::span<const float> values, float* maxima) {
    constexpr std::size_t tileSize = lanes * blockSize;
    const float* next = values.data();
    const float* const end = next + values.size();
    Floats overall(*next);
    for (; static_cast<std::size_t>(end - next) >= tileSize; next += tileSize, maxima += lanes) {
      // Transposing four blocks' lanes costs less than reducing each block alone.
      const Floats a = wholeBlock(next);
      const Floats b = wholeBlock(next + blockSize);
      const Floats c = wholeBlock(next + 2 * blockSize);
      const Floats d = wholeBlock(next + 3 * blockSize);
      const Floats tile = fold(fold(a, c), fold(b, d));
      tile.store_unaligned(maxima);
      overall = Kind::larger(overall, tile);
    }
    while (next < end) {
      const std::size_t size = std::min<std::size_t>(blockSize, end - next);
      const Floats block = partialBlock(next, size);
      *maxima++ = largestLane(block);
      overall = Kind::larger(overall, block);
      next += size;
    }
    const float maximum = largestLane(overall);
    const bool suspect = Kind::needsProduct ? xsimd::any(products_ != products_) && sumIsNan(values)
                                            : std::signbit(maximum) || std::isnan(maximum);
    return {maximum, suspect};
  }

 private:
  static Floats fold(Floats a, Floats b) { return Kind::larger(xsimd::zip_lo(a, b), xsimd::zip_hi(a, b)); }

  static float largestLane(Floats values) {
    const Floats half = fold(values, values);
    return fold(half, half).first();
  }

  [[gnu::always_inline]] Floats wholeBlock(const float* values) {
    Floats largest = load(values);
    // Unrolled, this runs out of registers.
#pragma clang loop unroll(disable)
    for (std::size_t i = 0; i < blockSize; i += 4 * lanes) largest = Kind::larger(largest, part(values + i));
    return largest;
  }

  [[gnu::always_inline]] Floats part(const float* values) {
    const Floats a = load(values);
    const Floats b = load(values + lanes);
    const Floats c = load(values + 2 * lanes);
    const Floats d = load(values + 3 * lanes);
    if constexpr (Kind::needsProduct) products_ += (a * b) * (c * d);
    return Kind::larger(Kind::larger(a, b), Kind::larger(c, d));
  }

  // Reading a value twice changes neither the maximum nor whether there is a NaN.
  Floats partialBlock(const float* values, std::size_t size) {
    Floats largest =
        size >= lanes ? load(values + size - lanes) : Floats(values[0], values[size / 2], values[size - 1], values[0]);
    products_ += largest;
    for (std::size_t i = 0; i + lanes < size; i += lanes) {
      largest = Kind::larger(largest, load(values + i));
      products_ += load(values + i);
    }
    return largest;
  }

  Floats products_ = 0.0F;
};

}  // namespace

RowSummary summarizeScores(std::span<const float> values, float* maxima) {
  return Summarizer<AnyScores>().run(values, maxima);
}

RowSummary summarizeProbabilities(std::span<const float> values, float* maxima) {
  return Summarizer<Probabilities>().run(values, maxima);
}

}  // namespace beamkit
