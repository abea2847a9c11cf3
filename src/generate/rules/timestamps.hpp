#pragma once

#include <vector>

#include "generate/rules/rule.hpp"

namespace beamkit {

struct TimestampState {
  // What the output ends with.
  enum class After : std::uint8_t { nothing, segmentStart, text, segmentEnd } after = After::nothing;
  Token latest = noToken;
};

// Whisper's rules: each segment of text stands between two timestamps, and time never runs backwards. The tokens from
// `first` on are timestamps, and the one before them asks for none.
class Timestamps final : public PrefixRule<TimestampState> {
 public:
  // The tokens below `eos` are text. With `preferred`, a timestamp must come wherever all of them together are more
  // likely than any other token.
  Timestamps(Token first, std::size_t maxInitialIndex, Token eos, bool preferred)
      : first_(first), maxInitialIndex_(maxInitialIndex), eos_(eos), preferred_(preferred) {}

  void look(const Position& position, ScoreRow& row, RuleSpan earlier) override;
  double apply(const Position& position, Token token, double value) const override;
  TokenList onlyTokens(const Position& position) const override;

 private:
  bool readsPrompt() const override { return false; }
  void append(TimestampState& state, Token token) override;
  bool timestampIsLikelier(const Position& position, ScoreRow& row, RuleSpan earlier) const;

  Token first_;
  std::size_t maxInitialIndex_;
  Token eos_;
  bool preferred_;
  // The current row allows the other tokens from `firstOther_`, and the timestamps in [earliest_, end_).
  Token firstOther_ = 0;
  Token earliest_ = 0;
  Token end_ = 0;
  // Every token from `eos_` on.
  std::vector<Token> notText_;
};

}  // namespace beamkit
