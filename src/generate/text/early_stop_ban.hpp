#pragma once

#include "generate/text/output_text.hpp"

namespace beamkit {

// Bans the tokens that would complete a stop string, for as long as the end tokens are banned.
class EarlyStopBan final : public Rule {
 public:
  EarlyStopBan(const OutputText& text, std::size_t minTokens) : text_(text), minTokens_(minTokens) {}

  double apply(const Position& position, Token token, double value) const override {
    return position.length <= minTokens_ && text_.print(position.row, token).stops ? impossible : value;
  }

  bool editAll(const Position& position, Edits& /*edits*/) const override { return position.length > minTokens_; }

 private:
  const OutputText& text_;
  std::size_t minTokens_;
};

}  // namespace beamkit
