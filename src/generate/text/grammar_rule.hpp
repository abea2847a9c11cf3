#pragma once

#include <ankerl/unordered_dense.h>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "generate/text/output_text.hpp"
#include "grammar/grammar.hpp"

namespace beamkit {

// Refuses the tokens that would take a row's text out of a grammar.
class GrammarRule final : public Rule {
 public:
  // Where a text stands in the grammar.
  struct State {
    // One that opens with a space has two readings, with it and without. A dead one is empty.
    std::array<std::optional<Grammar::State>, 2> readings;
    bool isEmpty = true;
    // The space of a word's end mark, which prints only if more follows.
    bool owesSpace = false;
  };

  // Special tokens pass only among the first `forced`. The tokens from `firstTimestamp` on always do.
  GrammarRule(std::shared_ptr<const Grammar> grammar, const OutputText& text, const Endings& endings,
              std::size_t forced, Token firstTimestamp)
      : grammar_(std::move(grammar)),
        text_(text),
        endings_(endings),
        forced_(forced),
        firstTimestamp_(firstTimestamp) {}

  void start(const Phrases& prompts) override { states_.assign(prompts.size(), {{grammar_->start()}}); }
  void advance(std::span<const Extension> rows) override;
  void look(const Position& position, ScoreRow& row, RuleSpan earlier) override;
  double apply(const Position& position, Token token, double value) const override;
  TokenList fallbackTokens(const Position& position) const override;

  // Whether a row is sure to be able to finish, at a token a byte and with an end token: now, or after `token`.
  bool hasTime(std::size_t row) const { return distance(states_[row]) <= endings_.stepsLeft; }
  bool hasTimeAfter(std::size_t row, Token token) const;

  // For drafts.
  const State& stateAt(std::size_t row) const { return states_[row]; }
  bool step(State& state, std::string_view bytes) const;
  // The text that must come next, if there is no layout in it.
  std::string forcedText(State state) const;

  // A result's text, and a hash that is the same for texts that differ only in layout.
  std::string textOf(std::span<const Token> tokens) const;
  std::uint64_t keyOf(std::span<const Token> tokens) const;
  // Why no beam could go on, where that is known.
  std::string causeOfFailure(std::size_t maxTokens) const;

 private:
  std::uint32_t distance(const State& state) const;
  bool read(State& state, std::size_t row, Token token) const;
  std::optional<std::vector<Token>> findTokens(std::size_t row) const;
  std::span<const Token> closingTokens(const State& state) const;
  bool walk(const Grammar::State& state, TokenTrie::Node node, std::vector<Token>& tokens) const;

  std::shared_ptr<const Grammar> grammar_;
  const OutputText& text_;
  const Endings& endings_;
  std::size_t forced_;
  Token firstTimestamp_;
  Token rowSize_ = 0;
  RowStates<State> states_;

  // What `findTokens` gave for the states that came lately: an index in `lists_`.
  mutable ankerl::unordered_dense::map<std::uint64_t, std::uint32_t> listOfState_;
  mutable std::vector<std::optional<std::vector<Token>>> lists_;
  mutable std::vector<Token> closing_;
};

}  // namespace beamkit
