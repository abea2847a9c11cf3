#pragma once

#include <cstdint>
#include <vector>

#include "generate/rules/rule.hpp"

namespace beamkit {

// Allows only the tokens that the caller lists for each row before each step.
class AllowedNext final : public Rule {
 public:
  // Returns the largest token, where a negative one counts as larger than any. The caller must check it.
  std::uint32_t allow(std::size_t row, std::span<const Token> tokens);

  void look(const Position& position, ScoreRow& row, RuleSpan earlier) override;

  double apply(const Position& /*position*/, Token token, double value) const override {
    return marks_[token] == mark_ ? value : impossible;
  }

  TokenList onlyTokens(const Position& position) const override { return lists_[position.row]; }

 private:
  std::vector<std::vector<Token>> lists_;
  // The current row's tokens have the current mark, so there is seldom anything to clear.
  std::vector<std::uint8_t> marks_;
  std::uint8_t mark_ = 0;
};

}  // namespace beamkit
