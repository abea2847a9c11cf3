#pragma once

#include <cstdint>
#include <vector>

#include "generate/ranker.hpp"
#include "generate/sampling_distribution.hpp"

namespace beamkit {

// Stochastic beam search (Kool et al. 2019): ranks by sums perturbed with Gumbel noise, so that the best `width`
// sequences are a sample without replacement.
class SamplingRanker final : public Ranker {
 public:
  SamplingRanker(std::size_t width, const Endings& endings, SamplingDistribution& distribution, std::uint64_t seed)
      : Ranker(width, endings), distribution_(distribution), seed_(seed) {}

  void expand(std::uint32_t index, EditedRow& row) override;
  void advance(std::span<const Candidate> running) override;

 private:
  void perturbRow(ScoreRow& row, std::uint64_t seed);
  void addChild(Token token, double logProb, double noise);

  SamplingDistribution& distribution_;
  // Noise is a hash of this, the beam and the token, so a step that failed can be repeated.
  std::uint64_t seed_;
  // The beam being expanded, and its tokens by perturbed log-probability: the best that go on, and those that end.
  std::uint32_t parent_ = 0;
  TopK children_;
  std::vector<Candidate> ended_;
  TokenSet perturbed_;
};

}  // namespace beamkit
