#include "ctc/text/word_pricer.hpp"

#include <cmath>

#include "text/letter_case.hpp"
#include "text/word_boundary.hpp"

namespace beamkit {
namespace {

// Stands for marks that the model has seldom or never seen, as when its text had no punctuation.
constexpr float rarestPunctuation = 1e-4F;

std::string distinctWords(const NgramModel& model, const WordIndex& index) {
  std::string lines;
  for (TokenTrie::Node node = 0; node < index.size(); ++node) {
    if (index.wordAt(node) == NgramModel::unknownWord) continue;
    const std::string_view word = model.word(index.wordAt(node));
    (lines += index.folds() ? foldedText(word) : word) += '\n';
  }
  return lines;
}

}  // namespace

WordPricer::WordPricer(const NgramModel& model, const WordIndex& index)
    : index_(index), spelling_(distinctWords(model, index)), bestBelow_(index.size(), CachedModel::lowest) {
  for (auto node = static_cast<TokenTrie::Node>(index.size()); node-- > 0;) {
    float& best = bestBelow_[node];
    const WordId word = index.wordAt(node);
    if (word != NgramModel::unknownWord) best = std::max(best, static_cast<float>(model.logProb({}, word)));
    for (auto next = index.firstChild(node); next < index.childrenEnd(node); ++next)
      best = std::max(best, bestBelow_[next]);
  }
  countPunctuation(model);
}

void WordPricer::countPunctuation(const NgramModel& model) {
  const auto isMark = [](Token character) { return isPunctuation(character); };
  for (WordId word = firstOrdinaryWord; word < model.vocabularySize(); ++word) {
    const std::vector<Token> characters = charactersOf(model.word(word), false);
    const auto coreStart = std::find_if_not(characters.begin(), characters.end(), isMark);
    const auto coreEnd = std::find_if_not(characters.rbegin(), std::make_reverse_iterator(coreStart), isMark).base();
    for (auto at = characters.begin(); at != characters.end(); ++at) {
      if (at >= coreStart && at < coreEnd) continue;
      (at < coreStart ? leadingMarks_ : trailingMarks_)[*at] += static_cast<float>(std::exp(model.logProb({}, word)));
    }
  }
  for (Marks* marks : {&leadingMarks_, &trailingMarks_}) {
    for (auto& [mark, share] : *marks) share = std::log(std::clamp(share, rarestPunctuation, 1.0F));
  }
}

float WordPricer::logFrequency(const Marks& marks, char32_t mark) {
  const auto found = marks.find(static_cast<Token>(mark));
  return found == marks.end() ? std::log(rarestPunctuation) : found->second;
}

void WordPricer::append(State& state, char32_t character) const {
  character = foldIf(index_.folds(), character);
  spelling_.append(state.spelling, character);
  const bool coreIsWhole = state.core == state.whole;
  state.whole = index_.child(state.whole, static_cast<Token>(character));
  if (!isPunctuation(character)) {
    state.coreWord = NgramModel::unknownWord;
    state.trailing = 0;
  } else if (state.core == TokenTrie::root) {
    state.leading += logFrequency(leadingMarks_, character);
    return;
  } else {
    if (index_.wordAt(state.core) != NgramModel::unknownWord) {
      state.coreWord = index_.wordAt(state.core);
      state.trailing = 0;
    }
    state.trailing += logFrequency(trailingMarks_, character);
  }
  state.core = coreIsWhole ? state.whole : index_.child(state.core, static_cast<Token>(character));
}

double WordPricer::estimate(const State& state, const CachedModel& model, const History& history) const {
  if (!isLost(state)) return bestBelow_[state.whole];
  if (state.coreWord != NgramModel::unknownWord)
    return model.logProb(history, state.coreWord) + state.leading + state.trailing;
  if (state.core != TokenTrie::none) return bestBelow_[state.core] + state.leading;
  return model.logProb(history, NgramModel::unknownWord) + state.spelling.logProb;
}

double WordPricer::priceUnknown(const State& state, const CachedModel& model, const History& history) const {
  double price = model.logProb(history, NgramModel::unknownWord) + spelling_.finish(state.spelling);
  const auto consider = [&](WordId core, double punctuation) {
    if (core != NgramModel::unknownWord) price = std::max(price, model.logProb(history, core) + punctuation);
  };
  consider(index_.wordAt(state.core), state.leading);
  consider(state.coreWord, state.leading + state.trailing);
  return price;
}

}  // namespace beamkit
