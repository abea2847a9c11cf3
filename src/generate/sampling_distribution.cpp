#include "generate/sampling_distribution.hpp"

#include <algorithm>
#include <cmath>

#include "base/simd.hpp"

namespace beamkit {
namespace {

constexpr auto removed = static_cast<float>(impossible);

}  // namespace

[[gnu::noinline]] ScoreRow& SamplingDistribution::shape(std::span<float> values) {
  row_.read(values, 0);
  if (row_.maximum() == removed) return row_;
  if (options_.temperature != 1) applyTemperature(values);
  if (options_.topK > 0 && options_.topK < values.size()) keepTopK(values);
  if (options_.topP < 1) keepTopP(values);
  return row_;
}

void SamplingDistribution::applyTemperature(std::span<float> values) {
  // With the best at 0, no temperature can overflow upwards.
  const float maximum = row_.maximum();
  const auto scale = static_cast<float>(1 / options_.temperature);
  simd::transform(values, values.data(), [=](auto value) { return (value - maximum) * scale; });
  row_.read(values, 0);
}

// Tokens that tie with the k-th stay, as in transformers.
void SamplingDistribution::keepTopK(std::span<float> values) {
  const float lowest = values[row_.best(options_.topK).back().token];
  simd::transform(values, values.data(),
                  [=](auto value) { return xsimd::select(value < lowest, decltype(value)(removed), value); });
  row_.read(values, 0);
}

void SamplingDistribution::keepTopP(std::span<float> values) {
  for (std::size_t count = 32;; count *= 8) {
    const std::span<const Candidate> best = row_.best(std::min(count, values.size()));
    double mass = 0;
    std::size_t kept = 0;
    while (kept < best.size() && mass < options_.topP) mass += std::exp(best[kept++].logProb);
    if (mass < options_.topP && best.size() == count) continue;
    std::fill(values.begin(), values.end(), removed);
    for (const Candidate& token : best.first(kept)) values[token.token] = static_cast<float>(token.logProb);
    return row_.read(values, 0);
  }
}

}  // namespace beamkit
