#pragma once

#include <cstdint>

#include "generate/ranker.hpp"
#include "generate/sampling_distribution.hpp"

namespace beamkit {

// Stochastic beam search (Kool et al. 2019): ranks by sums perturbed with Gumbel noise, so that the best `width`
// sequences are a sample without replacement.
class SamplingRanker final : public Ranker {
 public:
  SamplingRanker(std::size_t width, SamplingDistribution& distribution, std::uint64_t seed)
      : Ranker(width), distribution_(distribution), seed_(seed) {}

  void expand(std::uint32_t index, const Beam& beam, EditedRow& row) override;
  void advance(std::span<const Candidate> running) override;

 private:
  void perturbBlock(ScoreRow& row, std::size_t block, std::uint64_t seed);

  SamplingDistribution& distribution_;
  // Noise is a hash of this, the beam and the token, so a step that failed can be repeated.
  std::uint64_t seed_;
  TopK children_;
};

}  // namespace beamkit
