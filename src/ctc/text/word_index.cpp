#include "ctc/text/word_index.hpp"

#include "text/letter_case.hpp"

namespace beamkit {

WordIndex::WordIndex(const NgramModel& model, const Alphabet& alphabet) {
  CaseCensus cases;
  for (WordId word = firstOrdinaryWord; word < model.vocabularySize(); ++word) cases.add(model.word(word));
  folds_ = alphabet.oneCase() || cases.oneCase();

  Phrases spellings;
  for (WordId word = firstOrdinaryWord; word < model.vocabularySize(); ++word) {
    spellings.add(charactersOf(model.word(word), folds_));
  }
  TokenTrie::operator=(TokenTrie(spellings));
  words_.assign(size(), NgramModel::unknownWord);
  for (WordId word = firstOrdinaryWord; word < model.vocabularySize(); ++word) {
    WordId& entry = words_[find(spellings[word - firstOrdinaryWord])];
    if (entry == NgramModel::unknownWord || model.logProb({}, word) > model.logProb({}, entry)) entry = word;
  }
}

WordId WordIndex::findWord(std::string_view text) const { return wordAt(find(charactersOf(text, folds_))); }

}  // namespace beamkit
