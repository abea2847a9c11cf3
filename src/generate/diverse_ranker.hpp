#pragma once

#include <ankerl/unordered_dense.h>

#include <memory>
#include <utility>

#include "generate/ranker.hpp"

namespace beamkit {

// Diverse beam search (Vijayakumar et al. 2018): one group pays for each beam of an earlier group that chose the
// same token at this step.
class DiverseRanker final : public Ranker {
 public:
  // How many beams of an item's groups have chosen each token at this step.
  using Choices = ankerl::unordered_dense::map<Token, std::uint32_t>;

  DiverseRanker(std::size_t width, const Endings& endings, double penalty, std::shared_ptr<Choices> choices)
      : Ranker(width, endings), penalty_(penalty), choices_(std::move(choices)) {}

  void beginStep(std::span<const Beam> beams) override {
    Ranker::beginStep(beams);
    // Every group begins the step before the first one ranks.
    if (!choices_->empty()) choices_->clear();
  }

  std::span<const Candidate> rank() override {
    const std::span<const Candidate> all = Ranker::rank();
    forEachChosen([&](const Candidate& chosen, bool /*ends*/) { ++(*choices_)[chosen.token]; });
    return all;
  }

 private:
  bool offer(Token token, double value) override {
    Candidate candidate = candidateOf(token, value);
    const auto found = choices_->find(token);
    if (found != choices_->end()) candidate.score -= penalty_ * found->second;
    return keep(candidate) && candidate.score == candidate.sum;
  }

  double penalty_;
  std::shared_ptr<Choices> choices_;
};

}  // namespace beamkit
