#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/phrases.hpp"
#include "base/score_row.hpp"
#include "generate/rules/edits.hpp"

namespace beamkit {

// A row of the next step: row `parent` of this step, followed by `token`. With noToken, the row only moves.
struct Extension {
  std::uint32_t parent;
  Token token;
  // The model's own, for `token`.
  float logProb = 0;
};

enum class FinishReason : std::uint8_t { none, eos, length, stop, loop };

// The row being edited.
struct Position {
  std::size_t row = 0;
  // The generated length once this step's token is added.
  std::size_t length = 1;
  // What turns a log-probability back into the model's logit, where greedy search edits logits; otherwise 0.
  double logitOffset = 0;
};

// A token that a rule may make better, by at most `most`.
struct Raise {
  Token token;
  float most;
};

using TokenList = std::optional<std::span<const Token>>;
// Each list starts with its largest raise.
using RaiseLists = std::vector<std::span<const Raise>>;

class Rule;
using RuleSpan = std::span<const std::unique_ptr<Rule>>;

// An edit of each row's log-probabilities. The search goes down a row in the model's order and asks about the few
// tokens that could be chosen, so a rule costs nothing for the rest of the vocabulary. Only `apply` is needed. The
// other methods name the tokens that the search would otherwise miss, or find slowly.
class Rule {
 public:
  virtual ~Rule() = default;

  // Begins with one row for each prompt.
  virtual void start(const Phrases& /*prompts*/) {}
  virtual void advance(std::span<const Extension> /*rows*/) {}
  // Comes before any question about a row.
  virtual void look(const Position& /*position*/, ScoreRow& /*row*/, RuleSpan /*earlier*/) {}

  // The token's new value; `impossible` refuses it. This is also where an ending is vetoed or scored.
  virtual double apply(const Position& position, Token token, double value) const = 0;

  // Makes all of the row's edits at once, for a rule that touches few tokens. Returns false if it cannot list them.
  virtual bool editAll(const Position& /*position*/, Edits& /*edits*/) const { return false; }
  // Whether any of `editAll` can make a token better. The search then looks at each.
  virtual bool raisesListed() const { return false; }
  // For a rule without `editAll`: the tokens that it can make better. Only one rule may have such lists.
  virtual void listRaises(const Position& /*position*/, RaiseLists& /*lists*/) const {}

  // Some tokens, when `apply` refuses all others. Only a list of one token may be raised.
  virtual TokenList onlyTokens(const Position& /*position*/) const { return std::nullopt; }
  // The same, for a list that takes work to make. It is asked for only when the row's best tokens have failed.
  virtual TokenList fallbackTokens(const Position& /*position*/) const { return std::nullopt; }

  // What the row's sum holds only on credit, and loses if the search is stopped.
  virtual double credit(std::size_t /*row*/) const { return 0; }
};

using Rules = std::vector<std::unique_ptr<Rule>>;

inline double applyAll(RuleSpan rules, const Position& position, Token token, double value) {
  for (const auto& rule : rules) value = rule->apply(position, token, value);
  return value;
}

// A State for each row, which follows the rows from step to step.
template <class State>
class RowStates {
 public:
  void assign(std::size_t rows, const State& state) { states_.assign(rows, state); }
  State& operator[](std::size_t row) { return states_[row]; }
  const State& operator[](std::size_t row) const { return states_[row]; }
  std::span<State> all() { return states_; }

  // `extend(state, extension)` turns a copy of the parent's state into the new row's.
  template <class Extend>
  void advance(std::span<const Extension> rows, Extend extend) {
    next_.resize(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) next_[row] = states_[rows[row].parent];
    // With the old states gone first, a state that no other row shares can change in place.
    states_.swap(next_);
    next_.clear();
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row].token != noToken) extend(states_[row], rows[row]);
    }
  }

 private:
  std::vector<State> states_;
  std::vector<State> next_;
};

// A rule that sums up each row's prefix in a State that is cheap to copy.
template <class State>
class PrefixRule : public Rule {
 public:
  void start(const Phrases& prompts) override {
    states_.assign(prompts.size(), State());
    for (std::size_t row = 0; row < prompts.size() && readsPrompt(); ++row) {
      for (const Token token : prompts[row]) append(states_[row], token);
    }
  }

  void advance(std::span<const Extension> rows) override {
    states_.advance(rows, [this](State& state, const Extension& extension) { append(state, extension.token); });
  }

 protected:
  virtual bool readsPrompt() const { return true; }
  virtual void append(State& state, Token token) = 0;
  const State& stateAt(std::size_t row) const { return states_[row]; }
  const State& stateAt(const Position& position) const { return states_[position.row]; }
  std::span<State> states() { return states_.all(); }

 private:
  RowStates<State> states_;
};

}  // namespace beamkit
