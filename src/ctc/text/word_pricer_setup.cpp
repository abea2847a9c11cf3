// What a WordPricer learns from its model, once.
#include <cmath>

#include "ctc/text/prices.hpp"
#include "ctc/text/word_pricer.hpp"
#include "text/utf8.hpp"

namespace beamkit {
namespace {

// The letters of each word of the index, with a line for each run of them.
std::string runsOfLetters(const NgramModel& model, const WordIndex& index, const Decomposer& decomposer) {
  // A vocabulary of numbers has no letters, and a model needs some text.
  std::u32string lines = U"a\n";
  for (TokenTrie::Node node = 0; node < index.size(); ++node) {
    // Without this, a word would count once for each mark that follows it.
    if (index.wordAt(node) == NgramModel::unknownWord || isPunctuation(index.token(node))) continue;
    for (const Token character : index.keyOf(model.word(index.wordAt(node)), decomposer).characters) {
      lines += (isPunctuation(character) && character != '\'') || isDigit(character) ? U'\n'
                                                                                     : static_cast<char32_t>(character);
    }
    lines += U'\n';
  }
  return encodeUtf8(lines);
}

double priceOfUnknownWord(const NgramModel& model) {
  const double shortfall = std::log(prices::fullVocabulary / static_cast<double>(model.vocabularySize()));
  return std::clamp<double>(prices::unknownWord + prices::vocabularyPower * shortfall, prices::unknownWord, 0);
}

}  // namespace

WordPricer::WordPricer(const NgramModel& model, const WordIndex& index, const Decomposer& decomposer)
    : index_(index),
      spelling_(runsOfLetters(model, index, decomposer)),
      bestBelow_(index.size(), CachedModel::lowest),
      unknownUnigram_(std::max<double>(model.logProb({}, NgramModel::unknownWord), CachedModel::lowest)),
      unknownWord_(priceOfUnknownWord(model)) {
  for (auto node = static_cast<TokenTrie::Node>(index.size()); node-- > 0;) {
    float& best = bestBelow_[node];
    const WordId word = index.wordAt(node);
    if (word != NgramModel::unknownWord) best = std::max(best, static_cast<float>(model.logProb({}, word)));
    for (auto next = index.firstChild(node); next < index.childrenEnd(node); ++next)
      best = std::max(best, bestBelow_[next]);
  }
  countPunctuation(model, decomposer);
}

void WordPricer::countPunctuation(const NgramModel& model, const Decomposer& decomposer) {
  const auto isMark = [](Token character) { return isPunctuation(character); };
  for (WordId word = firstOrdinaryWord; word < model.vocabularySize(); ++word) {
    const std::vector<Token> characters = index_.keyOf(model.word(word), decomposer).characters;
    const auto coreStart = std::find_if_not(characters.begin(), characters.end(), isMark);
    const auto coreEnd = std::find_if_not(characters.rbegin(), std::make_reverse_iterator(coreStart), isMark).base();
    for (auto at = characters.begin(); at != characters.end(); ++at) {
      if (at >= coreStart && at < coreEnd) continue;
      (at < coreStart ? leadingMarks_ : trailingMarks_)[*at] += static_cast<float>(std::exp(model.logProb({}, word)));
    }
  }
  for (Marks* marks : {&leadingMarks_, &trailingMarks_}) {
    for (auto& [mark, share] : *marks) share = std::log(std::min(share, 1.0F));
  }
}

}  // namespace beamkit
