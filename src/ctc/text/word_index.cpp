#include "ctc/text/word_index.hpp"

#include "base/top_k.hpp"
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
    : nextLink_(2 * model.vocabularySize(), noLink), capitals_(model.vocabularySize()) {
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
    capitals_[word] = key.capitals;
  }
  TokenTrie::operator=(TokenTrie(spellings));

  // Taking the least probable first leaves each list in order.
  std::vector<Candidate> words;
  for (WordId word = firstOrdinaryWord; word < end; ++word)
    words.push_back({.score = -model.logProb({}, word), .parent = word});
  sortByRank(words);
  firstLink_.assign(size(), noLink);
  for (const Candidate& ranked : words) {
    const std::size_t whole = std::size_t{2} * (ranked.parent - firstOrdinaryWord);
    const std::size_t bareSize = spellings[whole + 1].size();
    for (Link bare = 0; bare <= (bareSize > 0 && bareSize < spellings[whole].size() ? 1 : 0); ++bare) {
      const Link link = 2 * ranked.parent + bare;
      nextLink_[link] = std::exchange(firstLink_[find(spellings[whole + bare])], link);
    }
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
