#include "ctc/text_scorer.hpp"

#include <algorithm>

namespace beamkit {
namespace {

template <class Part>
const Part* ifPresent(const std::optional<Part>& part) {
  return part ? &*part : nullptr;
}

}  // namespace

std::uint64_t TextState::key() const {
  std::uint64_t key = hashWith(history.hash + word.letters, pairOf(word.whole, word.core));
  key = hashWith(key + pairOf(word.skippedSpaces, word.beforeMarks), pairOf(hotword, word.capitals.bits));
  key = hashWith(key + (reading ? reading->key() : 0), pairOf(inLexicon, inHotwords));
  return key + (inWord ? 1 : 0) + (owesSpace ? 2 : 0) + (utf8.inCharacter() ? 4 + 8 * utf8.character() : 0);
}

TextScorer::TextScorer(const Language& language, const CtcOptions& options)
    : language_(language),
      alphabet_(language.alphabet),
      model_(language.model ? &language.model->cached() : nullptr),
      pricer_(language.wordPricer),
      labelWords_(ifPresent(language.labelWords)),
      lexicon_(ifPresent(language.lexicon)),
      hotwords_(options.hotwords.get()),
      grammar_(options.grammar.get()),
      weights_(options.weights),
      active_(model_ || hotwords_ || constrains() || weights_.wordBonus != 0 || weights_.characterBonus != 0) {}

TextState TextScorer::start() const {
  TextState state;
  if (hotwords_) state.hotword = hotwords_->start();
  if (grammar_) state.reading = GrammarReading::start(*grammar_);
  return state;
}

double TextScorer::append(TextState& state, Token label, bool skipsSpace) const {
  const Label& piece = alphabet_[label];
  if (grammar_) {
    state.reading = state.reading->after(piece, *grammar_, alphabet_.oneCase());
    if (!state.reading) return impossible;
  }
  bool allowed = !piece.opensWord || endWord(state);
  if (skipsSpace && pricer_ && state.inWord) ++state.word.skippedSpaces;
  state.utf8.push(piece.text, [&](char32_t character) { allowed = allowed && appendCharacter(state, character); });
  if (labelWords_) appendLabelWords(state, label);
  if (piece.closesWord) {
    allowed = allowed && endWord(state);
    state.owesSpace = labelWords_ && !labelWords_->holdsBoundary(label);
  }
  return allowed ? state.settled + estimate(state) : impossible;
}

double TextScorer::appendPause(TextState& state) const {
  return endWord(state) ? state.settled + estimate(state) : impossible;
}

double TextScorer::finish(TextState& state) const {
  if ((grammar_ && state.reading->distance() > 0) || !endWord(state)) return impossible;
  if (model_) appendEntry(state, NgramModel::sentenceEnd);
  return state.settled;
}

bool TextScorer::appendCharacter(TextState& state, char32_t character) const {
  if (lexicon_) {
    const auto folded = static_cast<Token>(alphabet_.folder()(character));
    state.inLexicon = lexicon_->child(state.inLexicon, folded);
    state.inHotwords = hotwords_ ? hotwords_->words.child(state.inHotwords, folded) : TokenTrie::none;
    if (state.inLexicon == TokenTrie::none && state.inHotwords == TokenTrie::none) return false;
  }
  state.inWord = true;
  state.settled += weights_.characterBonus;
  if (pricer_) language_.decomposer.forEachPart(character, [&](char32_t part) { pricer_->append(state.word, part); });
  if (hotwords_) state.settled += hotwords_->addCharacter(state.hotword, alphabet_.folder()(character));
  return true;
}

bool TextScorer::isWholeWord(const TextState& state) const {
  return lexicon_->phraseAt(state.inLexicon) != TokenTrie::noPhrase ||
         (hotwords_ && hotwords_->words.phraseAt(state.inHotwords) != TokenTrie::noPhrase);
}

bool TextScorer::endWord(TextState& state) const {
  bool allowed = true;
  state.utf8.flush([&](char32_t character) { allowed = appendCharacter(state, character); });
  if (!allowed || !state.inWord) return allowed;
  if (lexicon_) {
    if (!isWholeWord(state)) return false;
    state.inLexicon = state.inHotwords = TokenTrie::root;
  }
  state.inWord = false;
  state.owesSpace = labelWords_ != nullptr;
  state.settled += weights_.wordBonus;
  if (hotwords_) state.settled += hotwords_->addBoundary(state.hotword);
  if (pricer_) priceWord(state);
  return true;
}

void TextScorer::priceWord(TextState& state) const {
  const WordPricer::Price price = pricer_->price(state.word, contextOf(state));
  const bool isUnknown = price.entry == NgramModel::unknownWord;
  state.settled += weights_.lmWeight * price.logProb - (isUnknown ? unknownWordCost(state) : 0);
  state.lmLogProb += model_->logProb(state.history, price.entry);
  model_->append(state.history, price.entry);
  state.word = {};
}

// Skipping a space saves an unknown word neither its penalty nor a negative word bonus.
double TextScorer::unknownWordCost(const TextState& state) const {
  const double perSpace = std::max(weights_.unknownWordPenalty, 0.0) + std::max(-weights_.wordBonus, 0.0);
  return weights_.unknownWordPenalty + state.word.skippedSpaces * perSpace;
}

void TextScorer::appendLabelWords(TextState& state, Token label) const {
  if (alphabet_[label].opensWord && labelWords_->holdsBoundary(label)) state.owesSpace = false;
  for (const Token word : labelWords_->of(label)) {
    const bool hasSpace = labelWords_->space() != NgramModel::unknownWord;
    if (std::exchange(state.owesSpace, false) && hasSpace) appendEntry(state, labelWords_->space());
    appendEntry(state, word);
  }
}

void TextScorer::appendEntry(TextState& state, WordId entry) const {
  const double logProb = model_->logProb(state.history, entry);
  state.lmLogProb += logProb;
  state.settled += weights_.lmWeight * logProb - (entry == NgramModel::unknownWord ? weights_.unknownWordPenalty : 0);
  model_->append(state.history, entry);
}

// Charging a word early stops the search from favouring words that never end.
double TextScorer::estimate(const TextState& state) const {
  double estimate = hotwords_ ? hotwords_->advance(state.hotword) : 0;
  if (!state.inWord) return estimate;
  if (!pricer_) return estimate + weights_.wordBonus;
  estimate += weights_.lmWeight * pricer_->estimate(state.word, contextOf(state));
  if (!WordPricer::isLost(state.word)) return estimate + weights_.wordBonus;
  // An unknown word has yet to pay for ending, so a bonus waits too.
  return estimate + std::min(weights_.wordBonus, 0.0) - unknownWordCost(state);
}

double TextScorer::largestGain(Token label) const {
  const Label& piece = alphabet_[label];
  const auto bytes = static_cast<double>(piece.text.size());
  double gain = std::max(weights_.characterBonus, 0.0) * bytes + std::max(weights_.wordBonus, 0.0) +
                std::max(-weights_.unknownWordPenalty, 0.0);
  if (hotwords_)
    gain += (piece.staysInWord ? hotwords_->largestStep() : hotwords_->largestGain()) * std::max(bytes, 1.0);
  // A word that ends may prove likelier in its context than was guessed.
  constexpr double largestSurprise = 15;
  if (pricer_ && (piece.opensWord || piece.closesWord)) gain += weights_.lmWeight * largestSurprise;
  return gain;
}

std::uint32_t TextScorer::distance(const TextState& state) const {
  const bool endsInsideWord = lexicon_ && (state.utf8.inCharacter() || (state.inWord && !isWholeWord(state)));
  return (grammar_ ? state.reading->distance() : 0) + (endsInsideWord ? 1 : 0);
}

Grammar::ByteSet TextScorer::nextBytes(const TextState& state) const {
  return grammar_ ? state.reading->nextBytes(*grammar_, alphabet_.oneCase()) : Grammar::ByteSet().set();
}

}  // namespace beamkit
