#include "generate/required_phrases.hpp"

#include <algorithm>
#include <utility>

namespace beamkit {

RequiredPhrases::RequiredPhrases(Phrases phrases, std::shared_ptr<const RequiredWords> words, const OutputText* text)
    : phrases_(std::move(phrases)),
      matcher_(phrases_),
      phrasesThrough_(matcher_.size()),
      words_(std::move(words)),
      text_(text) {
  for (std::uint32_t phrase = 0; phrase < phrases_.size(); ++phrase) {
    TokenTrie::Node node = TokenTrie::root;
    for (const Token token : phrases_[phrase]) {
      node = matcher_.child(node, token);
      phrasesThrough_[node].push_back(phrase);
    }
  }
}

RequiredPhrases::Progress RequiredPhrases::start() const {
  Progress progress;
  progress.met.resize(phrases_.size());
  for (std::size_t phrase = 0; phrase < phrases_.size(); ++phrase) progress.unmetTokens += phrases_[phrase].size();
  if (words_) progress.words = {words_->start(), words_->start()};
  return progress;
}

template <class Visit>
void RequiredPhrases::forEachUnderWay(const Progress& progress, TokenTrie::Node state, Visit visit) const {
  for (; state != TokenTrie::root; state = matcher_.shorter(state)) {
    for (const std::uint32_t phrase : phrasesThrough_[state]) {
      if (!progress.met[phrase]) visit(phrase, matcher_.depth(state));
    }
  }
}

void RequiredPhrases::advance(Progress& progress, const Extension& extension) const {
  progress.state = matcher_.next(progress.state, extension.token);
  forEachUnderWay(progress, progress.state, [&](std::uint32_t phrase, std::size_t matched) {
    if (matched < phrases_[phrase].size()) return;
    progress.met[phrase] = 1;
    progress.unmetTokens -= matched;
  });
  if (words_) progress.words.advance(*words_, *text_, extension);
}

RequiredPhrases::Outlook RequiredPhrases::outlookAt(const Progress& progress, TokenTrie::Node state,
                                                    const RequiredWords::State& words) const {
  const RequiredWords::Shortfall shortfall = words_ ? words_->shortfall(words) : RequiredWords::Shortfall();
  std::size_t unmet = progress.unmetTokens + shortfall.tokens;
  std::size_t furthest = shortfall.saved;
  // A phrase that overlaps itself, as [7, 7] does, comes again with a shorter match.
  std::vector<std::uint32_t> completed;
  forEachUnderWay(progress, state, [&](std::uint32_t phrase, std::size_t matched) {
    if (matched == phrases_[phrase].size()) {
      unmet -= matched;
      if (matched > 1) completed.push_back(phrase);
    } else if (matched > furthest && std::find(completed.begin(), completed.end(), phrase) == completed.end()) {
      furthest = matched;
    }
  });
  return {unmet - std::min(furthest, unmet), unmet};
}

std::optional<RequiredPhrases::Outlook> RequiredPhrases::outlook(const Progress& progress, const Extension& extension,
                                                                 bool ends) const {
  const auto words = words_ ? progress.words.after(*words_, text_->print(extension.parent, extension.token), ends)
                            : RequiredWords::State();
  if (!words) return std::nullopt;
  const Outlook outlook = outlookAt(progress, matcher_.next(progress.state, extension.token), *words);
  if (ends && outlook.unmet > 0) return std::nullopt;
  return outlook;
}

void RequiredPhrases::listAdvances(const Progress& progress, TokenSet& tokens) const {
  for (std::size_t phrase = 0; phrase < phrases_.size(); ++phrase) {
    if (!progress.met[phrase]) tokens.insert(phrases_[phrase][0]);
  }
  forEachUnderWay(progress, progress.state,
                  [&](std::uint32_t phrase, std::size_t matched) { tokens.insert(phrases_[phrase][matched]); });
  if (words_) words_->listAdvances(progress.words.now, tokens);
}

}  // namespace beamkit
