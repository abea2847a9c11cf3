#include "generate/rules/make_rules.hpp"

#include "generate/rules/banned_tokens.hpp"
#include "generate/rules/forced_tokens.hpp"
#include "generate/rules/no_repeat_ngram.hpp"
#include "generate/rules/phrase_bias.hpp"
#include "generate/rules/repetition_penalty.hpp"

namespace beamkit {

Rules makeRules(RuleOptions options, const TokenSet& eos, std::size_t maxTokens) {
  Rules rules;
  const auto add = [&](std::shared_ptr<Rule> rule) { rules.push_back(std::move(rule)); };
  const auto ban = [&](std::span<const Token> tokens, std::size_t first, std::size_t last) {
    if (!tokens.empty() && first <= last) add(std::make_unique<BannedTokens>(tokens, first, last));
  };
  const auto force = [&](std::span<const Token> tokens, std::size_t first) {
    if (!tokens.empty()) add(std::make_unique<ForcedTokens>(tokens, first));
  };
  const auto bias = [&](const Phrases& phrases, std::vector<double> biases) {
    if (!phrases.empty()) add(std::make_unique<PhraseBias>(phrases, std::move(biases)));
  };

  bias(options.biasedPhrases, {options.biases.begin(), options.biases.end()});
  if (options.repetitionPenalty != 1) add(std::make_unique<RepetitionPenalty>(options.repetitionPenalty));
  if (options.noRepeatNgramSize > 0) add(std::make_unique<NoRepeatNgram>(options.noRepeatNgramSize));
  const Phrases banned = options.bannedPhrases;
  bias(banned, std::vector(banned.size(), impossible));
  ban(options.bannedTokens, 1, maxTokens);
  ban(eos.tokens(), 1, options.minTokens);
  if (options.allowedSequences) {
    options.allowedSequences->requireEnds(eos);
    add(std::make_unique<AllowedSequences>(options.allowedSequences));
  }
  if (options.allowedNext) add(std::move(options.allowedNext));
  force(options.forcedPrefix, 1);
  force(options.forcedEos, maxTokens);
  const std::size_t firstFree = options.forcedPrefix.size() + 1;
  ban(options.bannedAtStart, firstFree, firstFree);
  return rules;
}

}  // namespace beamkit
