#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/phrases.hpp"
#include "base/types.hpp"

namespace beamkit {

// A row of the next step: row `parent` of this step, followed by `token`.
struct Extension {
  std::uint32_t parent;
  Token token;
};

// The row being edited.
struct Position {
  std::size_t row = 0;
  // The generated length once this step's token is added.
  std::size_t length = 1;
  // What turns a log-probability back into the model's logit, where greedy search edits logits; otherwise 0.
  double logitOffset = 0;
};

using TokenList = std::optional<std::span<const Token>>;

// An edit of each row's log-probabilities. The search asks about the few tokens that could be chosen, so a rule
// costs nothing for the rest of the vocabulary.
class Rule {
 public:
  virtual ~Rule() = default;

  // Begins with one row for each prompt.
  virtual void start(const Phrases& /*prompts*/) {}
  virtual void advance(std::span<const Extension> /*rows*/) {}

  virtual double apply(const Position& position, Token token, double value) const = 0;

  // Appends every token that `apply` may change, unless `onlyTokens` covers it.
  virtual void listEdits(const Position& /*position*/, std::vector<Token>& /*tokens*/) const {}
  // Whether an edit can make a token better. The search then looks at every one of `listEdits`.
  virtual bool canRaise() const { return false; }
  // Distinct tokens, when `apply` bans all others. Only a list of one token may be raised.
  virtual TokenList onlyTokens(const Position& /*position*/) const { return std::nullopt; }
};

using Rules = std::vector<std::shared_ptr<Rule>>;

// A rule that sums up each row's prefix in a State that is cheap to copy.
template <class State>
class PrefixRule : public Rule {
 public:
  void start(const Phrases& prompts) override {
    states_.resize(prompts.size());
    for (std::size_t row = 0; row < prompts.size(); ++row) {
      for (const Token token : prompts[row]) append(states_[row], token);
    }
  }

  void advance(std::span<const Extension> rows) override {
    next_.resize(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) next_[row] = states_[rows[row].parent];
    // With the old states gone first, a state that no other row shares can change in place.
    states_.swap(next_);
    next_.clear();
    for (std::size_t row = 0; row < rows.size(); ++row) append(states_[row], rows[row].token);
  }

 protected:
  virtual void append(State& state, Token token) = 0;
  const State& stateAt(const Position& position) const { return states_[position.row]; }
  std::vector<State>& states() { return states_; }

 private:
  std::vector<State> states_;
  std::vector<State> next_;
};

}  // namespace beamkit
