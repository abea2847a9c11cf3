#pragma once

#include "generate/rules/rule.hpp"
#include "generate/token_set.hpp"

namespace beamkit {

// Allows only the tokens that the caller lists for each row before each step.
class AllowedNext final : public Rule {
 public:
  void allow(const Phrases& tokensOfRows) {
    allowed_.resize(tokensOfRows.size());
    for (std::size_t row = 0; row < allowed_.size(); ++row) {
      allowed_[row].clear();
      for (const Token token : tokensOfRows[row]) allowed_[row].insert(token);
    }
  }

  double apply(const Position& position, Token token, double value) const override {
    return allowed_[position.row].contains(token) ? value : impossible;
  }

  TokenList onlyTokens(const Position& position) const override { return allowed_[position.row].tokens(); }

 private:
  std::vector<TokenSet> allowed_;
};

}  // namespace beamkit
