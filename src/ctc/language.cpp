#include "ctc/language.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "ctc/text/lexicon.hpp"
#include "ctc/text/model_fit.hpp"
#include "text/white_space.hpp"

namespace beamkit {

void Language::useModel(const std::shared_ptr<const NgramModel>& ngrams, LmUnit unit) {
  const WordIndex& words = index.emplace(*ngrams, alphabet);
  if (unit == LmUnit::word) {
    requireWordModelFit(*ngrams, words, alphabet);
    wordPricer.emplace(*ngrams, words);
  } else {
    requireLabelModelFit(*ngrams, labelWords.emplace(*ngrams, words, alphabet), alphabet);
  }
  model.emplace(ngrams);
}

void Language::useLexicon(std::span<const std::string> words) {
  // A dictionary may hold some words that this model cannot give, but not only such words.
  const auto isUsable = [&](const std::string& word) {
    return !splitWords(word).empty() && speller.spell(word).obstacle.empty();
  };
  if (std::none_of(words.begin(), words.end(), isUsable)) {
    for (const std::string& word : words) speller.require(word, "any word of the lexicon, such as");
    fail(ErrorCode::invalidOption, "The lexicon has no words; leave it out to allow any word");
  }
  lexicon = makeLexicon(words, alphabet.oneCase());
}

std::shared_ptr<const HotwordList> Language::compileHotwords(std::span<const std::string> phrases) const {
  for (const std::string& phrase : phrases) speller.require(phrase, "the hotwords entry");
  auto hotwords = std::make_shared<HotwordList>(phrases, alphabet.oneCase());
  if (lexicon) hotwords->words = makeLexicon(phrases, alphabet.oneCase());
  return hotwords->start() == TokenTrie::root ? nullptr : hotwords;
}

}  // namespace beamkit
