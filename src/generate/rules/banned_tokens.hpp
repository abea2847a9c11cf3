#pragma once

#include "generate/rules/rule.hpp"
#include "generate/token_set.hpp"

namespace beamkit {

// Bans tokens while the generated length is from `first` to `last`.
class BannedTokens final : public Rule {
 public:
  BannedTokens(std::span<const Token> tokens, std::size_t first, std::size_t last)
      : banned_(tokens), first_(first), last_(last) {}

  double apply(const Position& position, Token token, double value) const override {
    return appliesAt(position) && banned_.contains(token) ? impossible : value;
  }

  bool editAll(const Position& position, Edits& edits) const override {
    if (!appliesAt(position)) return true;
    for (const Token token : banned_.tokens()) edits[token] = impossible;
    return true;
  }

 private:
  bool appliesAt(const Position& position) const { return position.length >= first_ && position.length <= last_; }

  TokenSet banned_;
  std::size_t first_;
  std::size_t last_;
};

}  // namespace beamkit
