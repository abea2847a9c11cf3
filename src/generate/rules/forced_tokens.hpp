#pragma once

#include "generate/rules/rule.hpp"

namespace beamkit {

// Makes `tokens` certain, one a step, from the generated length `first`.
class ForcedTokens final : public Rule {
 public:
  ForcedTokens(std::span<const Token> tokens, std::size_t first)
      : tokens_(tokens.begin(), tokens.end()), first_(first) {}

  double apply(const Position& position, Token token, double value) const override {
    const TokenList forced = onlyTokens(position);
    if (!forced) return value;
    return token == forced->front() ? 0 : impossible;
  }

  bool editAll(const Position& position, Edits& /*edits*/) const override { return !onlyTokens(position); }

  TokenList onlyTokens(const Position& position) const override {
    if (position.length < first_ || position.length - first_ >= tokens_.size()) return std::nullopt;
    return std::span(tokens_).subspan(position.length - first_, 1);
  }

 private:
  std::vector<Token> tokens_;
  std::size_t first_;
};

}  // namespace beamkit
