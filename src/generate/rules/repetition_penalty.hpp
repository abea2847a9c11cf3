#pragma once

#include "generate/rules/rule.hpp"
#include "generate/rules/seen_set.hpp"

namespace beamkit {

class RepetitionPenalty final : public PrefixRule<SeenSet> {
 public:
  explicit RepetitionPenalty(double penalty) : penalty_(penalty) {}

  double apply(const Position& position, Token token, double value) const override {
    if (!stateAt(position).contains(anyContext, token)) return value;
    const double penalized = value + position.logitOffset;
    return (penalized < 0 ? penalized * penalty_ : penalized / penalty_) - position.logitOffset;
  }

  void listEdits(const Position& position, std::vector<Token>& tokens) const override {
    stateAt(position).listTokens(anyContext, tokens);
  }

  bool canRaise() const override { return penalty_ < 1; }

 private:
  static constexpr std::uint64_t anyContext = 0;

  void append(SeenSet& seen, Token token) override { seen.insert(anyContext, token); }

  double penalty_;
};

}  // namespace beamkit
