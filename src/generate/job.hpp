#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "generate/endings.hpp"
#include "generate/options.hpp"
#include "generate/required_phrases.hpp"
#include "generate/rules/allowed_next.hpp"
#include "generate/rules/allowed_sequences.hpp"
#include "generate/text/grammar_rule.hpp"

namespace beamkit {

class BannedWords;
class HotwordBonus;

// docs/controls.md gives the meaning of each. The initial values switch every rule off.
struct RuleOptions {
  std::span<const Token> eos;
  PackedPhrases biasedPhrases;
  std::span<const double> biases;
  double repetitionPenalty = 1;
  std::size_t noRepeatNgramSize = 0;
  PackedPhrases bannedPhrases;
  std::span<const Token> bannedTokens;
  std::size_t minTokens = 0;
  // Whether the caller lists each row's tokens before each step.
  bool allowsByStep = false;
  std::span<const Token> forcedPrefix;
  // Empty, or one token.
  std::span<const Token> forcedEos;
  std::span<const Token> bannedAtStart;
  PackedPhrases required;
  // The first of Whisper's timestamps, or noToken.
  Token firstTimestamp = noToken;
  std::size_t maxInitialTimestampIndex = 0;
  bool loopGuard = false;
};

// The options that are compiled apart, so that many searches can share them. Those on text need `tokenTexts`.
struct CompiledOptions {
  std::shared_ptr<const SequenceList> allowedSequences;
  std::shared_ptr<const TokenTexts> tokenTexts;
  std::shared_ptr<const BannedWords> bannedWords;
  std::shared_ptr<const RequiredWords> requiredWords;
  std::shared_ptr<const HotwordBonus> hotwords;
  std::shared_ptr<const Grammar> grammar;
  std::vector<std::string> stops;
};

// What a search's options come to. Its parts refer to each other, so it stays where it is made.
struct GenerateJob {
  GenerateJob(const GenerateOptions& options, const RuleOptions& ruleOptions, const CompiledOptions& compiled);
  GenerateJob(const GenerateJob&) = delete;
  GenerateJob& operator=(const GenerateJob&) = delete;

  // A result's text. It needs `text`.
  std::string textOf(std::span<const Token> tokens) const {
    return grammar ? grammar->textOf(tokens) : text->textOf(tokens);
  }

  GenerateOptions options;
  Endings endings;
  // Those on tokens come in the order in which Hugging Face transformers applies them.
  Rules rules;
  std::unique_ptr<OutputText> text;
  std::unique_ptr<RequiredPhrases> required;
  // Two of the rules, or null.
  AllowedNext* allowedNext = nullptr;
  const GrammarRule* grammar = nullptr;
  // Whether a sum can only fall, so that no hypothesis ends better than it stands.
  bool sumsOnlyFall = false;
};

}  // namespace beamkit
