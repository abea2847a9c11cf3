#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/score_row.hpp"
#include "generate/options.hpp"
#include "generate/rules/rule.hpp"
#include "generate/token_set.hpp"

namespace beamkit {

// Receives a row's tokens with their edited values. It may count a token as worse than its value, never as better.
class TokenSink {
 public:
  virtual ~TokenSink() = default;
  // No token with a lower value is wanted.
  virtual double floor() const = 0;
  // Brings `floor` up to date.
  virtual void tighten() {}
  // Returns whether the token competes, at its full value, for one of the places that are wanted.
  virtual bool offer(Token token, double value) = 0;
};

// A row of scores after the rules.
class EditedRow {
 public:
  EditedRow(const GenerateOptions& options, const Rules& rules);

  void read(std::span<const float> values, std::size_t row, std::size_t length);

  double modelLogProb(Token token) { return row_.logProb(token); }
  double value(Token token) { return edit(token, row_.logProb(token)); }

  // Offers, once each, every token that can reach the sink's floor. `wanted` is how many places it has.
  void offerBest(std::size_t wanted, TokenSink& sink);

  // Every token's value, before any renormalising. Valid until the next call.
  std::span<float> everyValue();

 private:
  double edit(Token token, double value) const;
  bool mayReach(const TokenSink& sink);
  void offerListed(std::span<const Token> tokens, TokenSink& sink);
  void offerUnraised(std::size_t wanted, TokenSink& sink);
  // Returns the edited value if the token competes at it, and otherwise `impossible`.
  double offerIfReaching(Token token, double logProb, TokenSink& sink) const;
  void listEdits(bool raisedOnly);
  double uneditedFloor(const TokenSink& sink) const;

  const Rules& rules_;
  bool renormalizes_;
  bool hasLogits_;
  bool editsLogits_;
  ScoreRow row_;
  Position position_;
  TokenList only_;
  // What renormalising subtracts.
  double shift_ = 0;
  TokenSet raised_;
  std::vector<Token> listed_;
  std::vector<float> dense_;
  ScoreRow denseRow_{ScoreKind::logits, "the scores after the rules"};
};

}  // namespace beamkit
