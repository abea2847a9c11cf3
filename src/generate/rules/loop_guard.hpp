#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "generate/endings.hpp"
#include "generate/rules/rule.hpp"

namespace beamkit {

// Ends a hypothesis that keeps repeating itself. Such a result ranks below any other.
//
// A beam search slips past a test for exact periods by changing a comma now and then. So this counts how often each
// pair of neighbouring tokens has occurred, and a loop is a stretch of pairs that have occurred too often.
//
// How often is too often depends on how sure the model was when it first wrote them. What it made up was unlikely
// the first time and is cheap only as a copy, while a sentence that was really said three times was likely at once.
// Once the best beam is such a made-up loop, the other doubtful beams only vary it, so they end with it.
class LoopGuard final : public Rule, public Interrupter {
 public:
  // Timestamps differ in every round of a loop, so they are passed over.
  explicit LoopGuard(Token firstTimestamp) : firstTimestamp_(firstTimestamp) {}

  void start(const Phrases& prompts) override;
  void advance(std::span<const Extension> rows) override;
  double apply(const Position& /*position*/, Token /*token*/, double value) const override { return value; }
  bool editAll(const Position& /*position*/, Edits& /*edits*/) const override { return true; }
  FinishReason reasonToEnd(std::size_t row, Token token) const override;

 private:
  struct History {
    // The newest tokens, in a ring, and how many there have been.
    std::array<Token, 256> tokens{};
    std::size_t length = 0;
    // The tokens that made a new pair, and the sum of their log-probabilities.
    std::size_t newPairs = 0;
    double newLogProb = 0;
    // Rises with each pair that has occurred too often, and falls with each new one.
    std::size_t excess = 0;
    std::size_t item = 0;
    bool endsNow = false;

    std::size_t occurrences(Token next) const;
    std::size_t allowedOccurrences() const;
    bool isDoubtful() const { return allowedOccurrences() == 1; }
    bool hasExcess() const { return excess >= 8; }
  };

  Token firstTimestamp_;
  RowStates<History> rows_;
};

}  // namespace beamkit
