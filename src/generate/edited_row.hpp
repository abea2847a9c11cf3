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
  // The last `binding` rules only refuse tokens, and hold for a replacement too.
  EditedRow(const GenerateOptions& options, const Rules& rules, std::size_t binding);

  // `replacement`, unless empty, is what the caller has made of `exported()`. It takes the place of the rules.
  void read(std::span<const float> values, std::size_t row, std::size_t length,
            std::span<const float> replacement = {});

  ScoreRow& model() { return model_; }
  double value(Token token) { return edit(token, row_->logProb(token)); }

  // Offers, once each, every token that can reach the sink's floor. `wanted` is how many places it has.
  void offerBest(std::size_t wanted, TokenSink& sink);

  // Every token's value over a temperature, as a row of logits. Valid until the next call.
  ScoreRow& asLogits(double temperature);
  // Every token's value before any renormalising, as transformers shows it to a logits processor.
  std::span<const float> exported();

 private:
  double edit(Token token, double logProb) const { return applyAll(rules_, position_, token, logProb) - shift_; }
  // The least log-probability with which a token that is not raised reaches the sink's floor.
  double uneditedFloor(const TokenSink& sink) const;
  // Returns the edited value if the token competes at it, and otherwise `impossible`.
  double offer(Token token, TokenSink& sink);

  bool mayReach(const TokenSink& sink);
  void offerInModelOrder(std::size_t wanted, TokenSink& sink);
  void offerRest(std::size_t wanted, double ceiling, TokenSink& sink);
  void offerListed(std::span<const Token> tokens, TokenSink& sink);
  void offerRaised(TokenSink& sink);
  TokenList fallbackTokens() const;

  bool listEdits();
  std::span<float> everyValue();
  double logOfTotal();

  RuleSpan allRules_;
  RuleSpan bindingRules_;
  bool renormalizes_;
  bool hasLogits_;
  bool showsLogits_;
  ScoreRow model_;
  ScoreRow replaced_{ScoreKind::scores, "the edited scores"};
  // The row that is searched, which is one of those two, and the rules that apply to it.
  ScoreRow* row_ = &model_;
  RuleSpan rules_;
  Position position_;
  TokenList only_;
  // Subtracted from every value.
  double shift_ = 0;

  TokenSet offered_;
  RaiseLists raises_;
  Edits edits_;
  std::vector<float> dense_;
  ScoreRow denseRow_{ScoreKind::logits, "the scores after the rules"};
};

}  // namespace beamkit
