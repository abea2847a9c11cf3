#include "ctc/text_scorer.hpp"

#include <algorithm>
#include <cmath>

#include "text/letter_case.hpp"

namespace beamkit {
namespace {

template <class Part>
const Part* ifPresent(const std::optional<Part>& part) {
  return part ? &*part : nullptr;
}

}  // namespace

TextScorer::TextScorer(const Language& language, const CtcOptions& options)
    : alphabet_(language.alphabet),
      model_(ifPresent(language.model)),
      pricer_(ifPresent(language.wordPricer)),
      labelWords_(ifPresent(language.labelWords)),
      lexicon_(ifPresent(language.lexicon)),
      hotwords_(options.hotwords.get()),
      weights_(model_ ? options.weights : LmWeights()),
      hotwordWeight_(options.hotwordWeight) {}

TextState TextScorer::start() const {
  TextState state;
  if (hotwords_) state.hotword = hotwords_->start();
  return state;
}

double TextScorer::append(TextState& state, Token label) const {
  const bool afterWord = state.inWord;
  bool allowed = !alphabet_[label].opensWord || endWord(state);
  state.utf8.push(alphabet_[label].text,
                  [&](char32_t character) { allowed = allowed && appendCharacter(state, character); });
  if (!allowed) return impossible;
  if (labelWords_) appendLabelWords(state, label, afterWord);
  return state.settled + estimate(state);
}

double TextScorer::finish(TextState& state) const {
  if (!endWord(state)) return impossible;
  if (model_) appendModelWord(state, NgramModel::sentenceEnd);
  return state.settled;
}

bool TextScorer::appendCharacter(TextState& state, char32_t character) const {
  if (lexicon_) {
    const auto folded = static_cast<Token>(foldIf(alphabet_.oneCase(), character));
    state.inLexicon = lexicon_->child(state.inLexicon, folded);
    state.inHotwords = hotwords_ ? hotwords_->words.child(state.inHotwords, folded) : TokenTrie::none;
    if (state.inLexicon == TokenTrie::none && state.inHotwords == TokenTrie::none) return false;
  }
  state.inWord = true;
  state.settled += weights_.characterBonus;
  if (pricer_) pricer_->append(state.word, character);
  if (hotwords_) state.settled += hotwordWeight_ * hotwords_->addCharacter(state.hotword, character);
  return true;
}

bool TextScorer::endWord(TextState& state) const {
  bool allowed = true;
  state.utf8.flush([&](char32_t character) { allowed = appendCharacter(state, character); });
  if (!allowed || !state.inWord) return allowed;
  if (lexicon_) {
    const bool isHotword = hotwords_ && hotwords_->words.phraseAt(state.inHotwords) != TokenTrie::noPhrase;
    if (!isHotword && lexicon_->phraseAt(state.inLexicon) == TokenTrie::noPhrase) return false;
    state.inLexicon = state.inHotwords = TokenTrie::root;
  }
  state.inWord = false;
  state.settled += weights_.wordBonus;
  if (hotwords_) state.settled += hotwordWeight_ * hotwords_->addBoundary(state.hotword);
  if (pricer_) {
    const WordId word = pricer_->wordOf(state.word);
    if (word == NgramModel::unknownWord) {
      const double price = pricer_->priceUnknown(state.word, *model_, state.history);
      state.settled += weights_.lmWeight * (price - model_->logProb(state.history, word));
    }
    appendModelWord(state, word);
    state.word = {};
  }
  return true;
}

void TextScorer::appendLabelWords(TextState& state, Token label, bool afterWord) const {
  state.owesSpace = state.owesSpace || (afterWord && labelWords_->needsSpace(label));
  for (const Token word : labelWords_->of(label)) {
    const bool hasSpace = labelWords_->space() != NgramModel::unknownWord;
    if (std::exchange(state.owesSpace, false) && hasSpace) appendModelWord(state, labelWords_->space());
    appendModelWord(state, word);
  }
}

void TextScorer::appendModelWord(TextState& state, WordId word) const {
  const double logProb = model_->logProb(state.history, word);
  state.lmLogProb += logProb;
  state.settled += weights_.lmWeight * logProb - (word == NgramModel::unknownWord ? weights_.unknownWordPenalty : 0);
  model_->append(state.history, word);
}

// Charging a word early stops the search from favouring words that never end.
double TextScorer::estimate(const TextState& state) const {
  double estimate = hotwords_ ? hotwordWeight_ * hotwords_->progress(state.hotword) : 0;
  if (pricer_ && state.inWord) {
    estimate += weights_.lmWeight * pricer_->estimate(state.word, *model_, state.history);
    // An unknown word has yet to pay for ending, so its bonus waits too.
    estimate += WordPricer::isLost(state.word) ? -weights_.unknownWordPenalty : weights_.wordBonus;
  }
  return estimate;
}

double TextScorer::largestGain(Token label) const {
  const auto bytes = static_cast<double>(alphabet_[label].text.size());
  double hotwords = 0;
  if (hotwords_) {
    const bool onlyProgresses = alphabet_[label].staysInWord && hotwordWeight_ >= 0;
    const double matches = onlyProgresses ? double{hotwords_->largestStep()} : hotwords_->mostMatches();
    hotwords = std::abs(hotwordWeight_) * matches * std::max(bytes, 1.0);
  }
  // A word that ends may prove likelier in its context than was guessed.
  constexpr double largestSurprise = 15;
  const double refund = pricer_ && alphabet_[label].opensWord ? weights_.lmWeight * largestSurprise : 0;
  return std::max(weights_.characterBonus, 0.0) * bytes + std::max(weights_.wordBonus, 0.0) +
         std::max(-weights_.unknownWordPenalty, 0.0) + refund + hotwords;
}

}  // namespace beamkit
