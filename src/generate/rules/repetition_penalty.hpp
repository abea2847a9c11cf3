#pragma once

#include "generate/rules/rule.hpp"
#include "generate/rules/seen_set.hpp"

namespace beamkit {

class RepetitionPenalty final : public PrefixRule<SeenSet> {
 public:
  explicit RepetitionPenalty(double penalty) : penalty_(penalty) {}

  double apply(const Position& position, Token token, double value) const override {
    return stateAt(position).contains(anyContext, token) ? penalized(position, value) : value;
  }

  bool editAll(const Position& position, Edits& edits) const override {
    stateAt(position).forEach(anyContext, [&](Token token) {
      double& value = edits[token];
      value = penalized(position, value);
    });
    return true;
  }

  bool raisesListed() const override { return penalty_ < 1; }

 private:
  static constexpr std::uint64_t anyContext = 0;

  double penalized(const Position& position, double value) const {
    const double shown = value + position.logitOffset;
    return (shown < 0 ? shown * penalty_ : shown / penalty_) - position.logitOffset;
  }

  void append(SeenSet& seen, Token token) override { seen.insert(anyContext, token); }

  double penalty_;
};

}  // namespace beamkit
