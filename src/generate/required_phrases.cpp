#include "generate/required_phrases.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace beamkit {

RequiredPhrases::RequiredPhrases(Phrases phrases)
    : phrases_(std::move(phrases)), matcher_(phrases_), phrasesThrough_(matcher_.size()), matched_(phrases_.size()) {
  for (std::uint32_t phrase = 0; phrase < phrases_.size(); ++phrase) {
    TokenTrie::Node node = TokenTrie::root;
    for (const Token token : phrases_[phrase]) {
      node = matcher_.child(node, token);
      phrasesThrough_[node].push_back(phrase);
    }
  }
}

RequiredPhrases::Progress RequiredPhrases::start() const {
  Progress progress{TokenTrie::root, std::vector<std::uint32_t>(phrases_.size())};
  std::iota(progress.unmet.begin(), progress.unmet.end(), 0);
  return progress;
}

void RequiredPhrases::match(const Progress& progress, TokenTrie::Node state) {
  for (const std::uint32_t phrase : progress.unmet) matched_[phrase] = 0;
  for (; state != TokenTrie::root; state = matcher_.shorter(state)) {
    for (const std::uint32_t phrase : phrasesThrough_[state]) {
      matched_[phrase] = std::max(matched_[phrase], matcher_.depth(state));
    }
  }
}

RequiredPhrases::Progress RequiredPhrases::after(const Progress& progress, Token token) {
  Progress next{matcher_.next(progress.state, token), progress.unmet};
  match(progress, next.state);
  std::erase_if(next.unmet, [&](std::uint32_t phrase) { return matched_[phrase] == phrases_[phrase].size(); });
  return next;
}

RequiredPhrases::Outlook RequiredPhrases::outlook(const Progress& progress, Token token) {
  match(progress, matcher_.next(progress.state, token));
  Outlook outlook;
  std::size_t furthest = 0;
  for (const std::uint32_t phrase : progress.unmet) {
    const std::size_t length = phrases_[phrase].size();
    if (matched_[phrase] == length) continue;
    outlook.remaining += length;
    outlook.shortestFinish = std::max(outlook.shortestFinish, length - matched_[phrase]);
    furthest = std::max(furthest, matched_[phrase]);
  }
  outlook.remaining -= furthest;
  return outlook;
}

void RequiredPhrases::listAdvances(const Progress& progress, TokenSet& tokens) const {
  for (const std::uint32_t phrase : progress.unmet) tokens.insert(phrases_[phrase][0]);
  for (TokenTrie::Node state = progress.state; state != TokenTrie::root; state = matcher_.shorter(state)) {
    for (const std::uint32_t phrase : phrasesThrough_[state]) {
      const bool unmet = std::binary_search(progress.unmet.begin(), progress.unmet.end(), phrase);
      if (unmet) tokens.insert(phrases_[phrase][matcher_.depth(state)]);
    }
  }
}

}  // namespace beamkit
