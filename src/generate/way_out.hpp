#pragma once

#include <optional>

#include "generate/beam.hpp"
#include "generate/edited_row.hpp"
#include "generate/text/grammar_rule.hpp"

namespace beamkit {

// Finds a step's best candidate that is sure to finish its grammar in the tokens left. A search that always keeps one
// such beam is never cut off, because a beam that has time has a child that does.
class WayOut final : private TokenSink {
 public:
  explicit WayOut(const GrammarRule& grammar) : grammar_(&grammar) {}

  void beginStep() { best_.reset(); }

  void consider(std::uint32_t index, const Beam& beam, EditedRow& row) {
    if (!grammar_->hasTime(beam.row)) return;
    index_ = index;
    beam_ = &beam;
    row_ = &row;
    row.offerBest(1, *this);
  }

  const std::optional<Candidate>& best() const { return best_; }

 private:
  double floor() const override { return best_ ? best_->sum - beam_->sum : impossible; }

  bool offer(Token token, double value) override {
    if (!grammar_->hasTimeAfter(beam_->row, token)) return false;
    const double sum = beam_->sum + value;
    if (!best_ || sum > best_->sum) best_ = {sum, sum, row_->model().logProb(token), index_, token};
    return true;
  }

  const GrammarRule* grammar_;
  std::optional<Candidate> best_;
  std::uint32_t index_ = 0;
  const Beam* beam_ = nullptr;
  EditedRow* row_ = nullptr;
};

}  // namespace beamkit
