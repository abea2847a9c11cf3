#pragma once

#include <ankerl/unordered_dense.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "generate/job.hpp"

namespace beamkit {

// Guesses the next tokens of a greedy search, so that one model call can check several. A guess is what followed the
// longest earlier occurrence of the last tokens, or the text that a grammar forces.
//
// It guesses before every token, drafted or not, and so learns at no cost how often each kind of guess is right. A
// draft goes on only while it is likely enough to repay its share of the call.
class Drafter {
 public:
  Drafter(const GenerateJob& job, std::span<const Token> prompt);

  // Call it once the rules have advanced.
  void append(Token token);
  std::vector<Token> draft(std::size_t most);

 private:
  // A guess by lookup has the kind of its match's length, up to this; a forced one has kind 0.
  static constexpr std::size_t longestMatch = 4;

  struct Guess {
    Token token = noToken;
    std::size_t kind = 0;
    // Where in `tokens_` it was copied from, or 0.
    std::size_t source = 0;
  };

  void remember(Token token);
  std::uint64_t hashOfLast(std::size_t count) const;
  Guess lookUp(std::size_t following) const;
  Guess guess(std::size_t following, const GrammarRule::State& state) const;
  GrammarRule::State grammarState() const;

  const GenerateJob& job_;
  // The prompt and the output, and then a draft while it is made.
  std::vector<Token> tokens_;
  // For each n-gram, the place after its latest occurrence that has one.
  ankerl::unordered_dense::map<std::uint64_t, std::uint32_t> followers_;
  // For each kind of guess, a running average of how often it is right.
  std::array<double, longestMatch + 1> accuracy_{0.7, 0.25, 0.45, 0.6, 0.85};
  Guess next_;
};

}  // namespace beamkit
