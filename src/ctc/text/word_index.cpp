#include "ctc/text/word_index.hpp"

#include "text/utf8.hpp"

namespace beamkit {
namespace {

std::span<const Token> withoutOuterPunctuation(std::span<const Token> word) {
  while (!word.empty() && isPunctuation(word.front())) word = word.subspan(1);
  while (!word.empty() && isPunctuation(word.back())) word = word.first(word.size() - 1);
  return word;
}

}  // namespace

WordIndex::WordIndex(const NgramModel& model, const Decomposer& decomposer, bool keepsFinalSigma)
    : entries_(model.vocabularySize()) {
  const auto end = static_cast<WordId>(model.vocabularySize());
  CaseCensus cases;
  std::size_t turkish = 0;
  for (WordId word = firstOrdinaryWord; word < end; ++word) {
    const std::string_view text = model.word(word);
    cases.add(text);
    if (text.find("ı") != std::string_view::npos || text.find("İ") != std::string_view::npos) ++turkish;
  }
  hasOneCase_ = cases.oneCase();
  // A few borrowed names do not make a model Turkish.
  folder_ = {.folds = true, .keepsFinalSigma = keepsFinalSigma, .hasDotlessI = turkish * 50 > end};

  Phrases spellings;
  for (WordId word = firstOrdinaryWord; word < end; ++word) {
    const Key key = keyOf(model.word(word), decomposer);
    spellings.add(key.characters);
    spellings.add(withoutOuterPunctuation(key.characters));
    entries_[word].capitals = key.capitals;
  }
  TokenTrie::operator=(TokenTrie(spellings));

  const auto outranks = [&](WordId word, WordId other) {
    return other == NgramModel::unknownWord || model.logProb({}, word) > model.logProb({}, other);
  };
  words_.assign(size(), NgramModel::unknownWord);
  std::vector<WordId> standIns(words_);
  for (WordId word = firstOrdinaryWord; word < end; ++word) {
    const std::size_t whole = std::size_t{2} * (word - firstOrdinaryWord);
    WordId* place = &words_[find(spellings[whole])];
    while (!outranks(word, *place)) place = &entries_[*place].next;
    entries_[word].next = std::exchange(*place, word);
    if (spellings[whole + 1].size() == spellings[whole].size()) continue;
    WordId& standIn = standIns[find(spellings[whole + 1])];
    if (outranks(word, standIn)) standIn = word;
  }
  for (Node node = root + 1; node < size(); ++node) {
    if (words_[node] == NgramModel::unknownWord) words_[node] = standIns[node];
  }
}

WordIndex::Key WordIndex::keyOf(std::string_view text, const Decomposer& decomposer) const {
  std::u32string parts;
  Utf8Decoder().push(
      text, [&](char32_t character) { decomposer.forEachPart(character, [&](char32_t part) { parts += part; }); });
  Key key{folder_.characters(encodeUtf8(parts)), {}};
  for (std::size_t at = 0; at < parts.size(); ++at) key.capitals.add(parts[at], key.characters[at]);
  return key;
}

}  // namespace beamkit
