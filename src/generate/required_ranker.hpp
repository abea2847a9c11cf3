#pragma once

#include <vector>

#include "generate/ranker.hpp"
#include "generate/required_phrases.hpp"

namespace beamkit {

// Dynamic beam allocation (Post and Vilar 2018; Hu et al. 2019). Candidates fall into banks by how many required
// tokens they lack, and the banks share the beam, so it holds both likely hypotheses and advanced ones.
//
// A hypothesis that passes over the end token where the model prefers it drifts into cheap repetition, which the length
// penalty rewards. So each such pass puts it behind all that have made fewer. Others drift by putting off
// their end, so the step at which the likeliest one would end sets a deadline, and each step past it counts as a pass.
class RequiredRanker final : public Ranker {
 public:
  RequiredRanker(std::size_t width, const Endings& endings, const RequiredPhrases& phrases)
      : Ranker(width, endings), phrases_(phrases), standings_{{phrases.start()}} {}

  void beginStep(std::span<const Beam> beams) override;
  void expand(std::uint32_t index, EditedRow& row) override;
  std::span<const Candidate> rank() override;
  double rivalOf(const Candidate& candidate) const override;
  void advance(std::span<const Candidate> running) override;

 private:
  struct Standing {
    RequiredPhrases::Progress progress;
    std::size_t endsPassed = 0;
    // Whether the model prefers to end at this step.
    bool wouldEnd = false;
  };

  struct Bank {
    std::size_t endsPassed;
    std::size_t remaining;
    TopK best;
    double bestScore = impossible;
  };

  double floor() const override;
  bool offer(Token token, double value) override;
  // Returns nothing if the candidate ends with a phrase missing.
  std::optional<RequiredPhrases::Outlook> deposit(const Candidate& candidate);
  std::optional<RequiredPhrases::Outlook> outlookOf(const Candidate& candidate) const;
  std::size_t endsPassedBy(const Candidate& candidate) const;
  // Where the bank is, or would go.
  std::size_t placeOf(std::size_t endsPassed, std::size_t remaining) const;
  void shareOut(std::span<Bank> banks);
  void keepOneInTime();

  const RequiredPhrases& phrases_;
  std::vector<Standing> standings_;
  // In rising order of ends passed, and then of tokens remaining.
  std::vector<Bank> banks_;
  double bestSum_ = impossible;
  // As a number of steps left.
  std::optional<std::size_t> deadline_;
  // The fewest ends passed by a finished hypothesis.
  std::size_t fewestPassed_ = SIZE_MAX;
  // Whether the beam has had to leave a candidate out. Until then it is exhaustive, and stays so.
  bool isNarrow_ = false;

  // Of the row being expanded: the tokens that are candidates whatever their score.
  TokenSet named_;
  // The best of its other tokens. The best one that loses no phrase is a candidate whatever other rows have.
  TopK rowBest_;
  double bestOther_ = impossible;
  std::size_t unmet_ = 0;
};

}  // namespace beamkit
