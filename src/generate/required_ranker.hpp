#pragma once

#include <vector>

#include "generate/ranker.hpp"
#include "generate/required_phrases.hpp"

namespace beamkit {

// Dynamic beam allocation (Post and Vilar 2018; Hu et al. 2019). Candidates fall into banks by how many required
// tokens they lack, and the banks take turns, the most advanced first, so the beam always holds one that gains.
class RequiredRanker final : public Ranker {
 public:
  RequiredRanker(std::size_t width, RequiredPhrases& phrases)
      : Ranker(width), phrases_(phrases), progress_{phrases.start()} {}

  void beginStep(Ending ending) override;
  void expand(std::uint32_t index, const Beam& beam, EditedRow& row) override;
  std::span<const Candidate> rank() override;
  double rivalOf(const Candidate& candidate) const override { return bestOfBank_[bankOf(candidate)]; }
  void advance(std::span<const Candidate> running) override;

 private:
  double floor() const override;
  bool offer(Token token, double value) override;
  bool canFinish(Token token) const;
  std::size_t bankOf(const Candidate& candidate) const;

  RequiredPhrases& phrases_;
  std::vector<RequiredPhrases::Progress> progress_;
  const RequiredPhrases::Progress* current_ = nullptr;
  // Tokens of the current row that are candidates whatever their score.
  TokenSet named_;
  // Its best other token, which is one too.
  Token bestOther_ = noToken;
  double bestOtherValue_ = impossible;
  std::vector<Candidate> guaranteed_;
  std::vector<double> bestOfBank_;
};

}  // namespace beamkit
