#include "generate/job.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "generate/rules/banned_tokens.hpp"
#include "generate/rules/forced_tokens.hpp"
#include "generate/rules/loop_guard.hpp"
#include "generate/rules/no_repeat_ngram.hpp"
#include "generate/rules/phrase_bias.hpp"
#include "generate/rules/repetition_penalty.hpp"
#include "generate/rules/timestamps.hpp"
#include "generate/text/banned_words.hpp"
#include "generate/text/early_stop_ban.hpp"
#include "generate/text/hotword_bonus.hpp"

namespace beamkit {

GenerateJob::GenerateJob(const GenerateOptions& options, const RuleOptions& ruleOptions,
                         const CompiledOptions& compiled)
    : options(options), endings{TokenSet(ruleOptions.eos), {}, options.maxTokens - 1} {
  const RuleOptions& given = ruleOptions;
  const auto add = [&]<class Kind>(std::unique_ptr<Kind> rule) {
    Kind* added = rule.get();
    rules.push_back(std::move(rule));
    return added;
  };
  const auto ban = [&](std::span<const Token> tokens, std::size_t first, std::size_t last) {
    if (!tokens.empty() && first <= last) add(std::make_unique<BannedTokens>(tokens, first, last));
  };
  const auto force = [&](std::span<const Token> tokens, std::size_t first) {
    if (!tokens.empty()) add(std::make_unique<ForcedTokens>(tokens, first));
  };
  const auto bias = [&](const Phrases& phrases, std::vector<double> biases) {
    if (!phrases.empty()) add(std::make_unique<PhraseBias>(phrases, std::move(biases)));
  };
  if (compiled.tokenTexts) text = std::make_unique<OutputText>(compiled.tokenTexts, compiled.stops);
  const bool hasTimestamps = given.firstTimestamp != noToken;
  const Token firstTimestamp = hasTimestamps ? given.firstTimestamp : std::numeric_limits<Token>::max();

  bias(given.biasedPhrases, {given.biases.begin(), given.biases.end()});
  if (given.repetitionPenalty != 1) add(std::make_unique<RepetitionPenalty>(given.repetitionPenalty));
  if (given.noRepeatNgramSize > 0) add(std::make_unique<NoRepeatNgram>(given.noRepeatNgramSize));
  const Phrases banned = given.bannedPhrases;
  bias(banned, std::vector(banned.size(), impossible));
  if (compiled.bannedWords) add(std::make_unique<BannedWordsRule>(compiled.bannedWords, *text, endings));
  ban(given.bannedTokens, 1, options.maxTokens);
  ban(given.eos, 1, given.minTokens);
  if (!compiled.stops.empty()) {
    endings.interrupters.push_back(text.get());
    if (given.minTokens > 0) add(std::make_unique<EarlyStopBan>(*text, given.minTokens));
  }
  if (compiled.allowedSequences) {
    compiled.allowedSequences->requireEnds(endings.eos);
    add(std::make_unique<AllowedSequences>(compiled.allowedSequences));
  }
  if (given.allowsByStep) allowedNext = add(std::make_unique<AllowedNext>());
  force(given.forcedPrefix, 1);
  force(given.forcedEos, options.maxTokens);
  const std::size_t firstFree = given.forcedPrefix.size() + 1;
  ban(given.bannedAtStart, firstFree, firstFree);
  if (hasTimestamps) {
    const Token eos = given.eos.empty() ? firstTimestamp : std::min(given.eos.front(), firstTimestamp);
    // A timestamp that must come could use up the tokens that a grammar needs.
    add(std::make_unique<Timestamps>(firstTimestamp, given.maxInitialTimestampIndex, eos, !compiled.grammar));
  }
  if (given.loopGuard) endings.interrupters.push_back(add(std::make_unique<LoopGuard>(firstTimestamp)));
  // These two come last, because they must see forced tokens too.
  if (compiled.hotwords) add(std::make_unique<HotwordRule>(compiled.hotwords, *text, endings));
  if (compiled.grammar)
    grammar =
        add(std::make_unique<GrammarRule>(compiled.grammar, *text, endings, given.forcedPrefix.size(), firstTimestamp));

  if (compiled.requiredWords && compiled.bannedWords) compiled.requiredWords->requireAllowedBy(*compiled.bannedWords);
  if (!given.required.values.empty() || compiled.requiredWords) {
    required = std::make_unique<RequiredPhrases>(given.required, compiled.requiredWords, text.get());
  }
  sumsOnlyFall = options.input != ScoreKind::scores && !compiled.hotwords &&
                 std::none_of(rules.begin(), rules.end(), [](const auto& rule) { return rule->raisesListed(); });
}

}  // namespace beamkit
