#pragma once

#include "generate/rules/allowed_next.hpp"
#include "generate/rules/allowed_sequences.hpp"
#include "generate/rules/rule.hpp"

namespace beamkit {

// docs/controls.md gives the meaning of each. The initial values switch every rule off.
struct RuleOptions {
  PackedPhrases biasedPhrases;
  std::span<const double> biases;
  double repetitionPenalty = 1;
  std::size_t noRepeatNgramSize = 0;
  PackedPhrases bannedPhrases;
  std::span<const Token> bannedTokens;
  std::size_t minTokens = 0;
  std::shared_ptr<const SequenceList> allowedSequences;
  std::shared_ptr<AllowedNext> allowedNext;
  std::span<const Token> forcedPrefix;
  // Empty, or one token.
  std::span<const Token> forcedEos;
  std::span<const Token> bannedAtStart;
};

// The rules that are switched on, in the order in which Hugging Face transformers applies them.
Rules makeRules(RuleOptions options, const TokenSet& eos, std::size_t maxTokens);

}  // namespace beamkit
