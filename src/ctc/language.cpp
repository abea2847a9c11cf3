#include "ctc/language.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "ctc/text/lexicon.hpp"
#include "ctc/text/model_fit.hpp"
#include "text/white_space.hpp"

namespace beamkit {

Language::Language(AlphabetOptions options) : alphabet(std::move(options)), speller(alphabet, alphabet.folder()) {}

void Language::useModel(std::shared_ptr<SharedModel> shared, LmUnit unit, Decomposer parts) {
  decomposer = std::move(parts);
  // With labels of two cases, the index tells σ from ς as it tells any capitals apart.
  const bool keepsFinalSigma = alphabet.oneCase() && alphabet.folder().keepsFinalSigma;
  const NgramModel& ngrams = shared->ngrams();
  const WordIndex& index = shared->index(decomposer, keepsFinalSigma);
  caseCounts = !alphabet.oneCase() && !index.hasOneCase();
  if (unit == LmUnit::word) {
    requireWordModelFit(ngrams, index, decomposer, alphabet);
    wordPricer = &shared->pricer(decomposer, keepsFinalSigma);
  } else {
    requireLabelModelFit(ngrams, labelWords.emplace(ngrams, index, decomposer, alphabet), alphabet);
  }
  model = std::move(shared);
}

void Language::useLexicon(std::span<const std::string> words) {
  // A dictionary may hold some words that this model cannot give, but not only such words.
  const auto isUsable = [&](const std::string& word) { return !splitWords(word).empty() && canSpell(word); };
  if (std::none_of(words.begin(), words.end(), isUsable)) {
    for (const std::string& word : words) speller.require(word, "any word of the lexicon, such as");
    fail(ErrorCode::invalidOption, "The lexicon has no words; leave it out to allow any word");
  }
  lexicon = makeLexicon(words, alphabet.folder());
}

std::shared_ptr<const Hotwords> Language::compileHotwords(std::vector<std::string> phrases,
                                                          std::span<const double> weights) const {
  for (std::string& phrase : phrases) {
    speller.require(phrase, "the hotwords entry");
    phrase = alphabet.folder().text(phrase);
  }
  auto hotwords = std::make_shared<Hotwords>(phrases, weights);
  if (lexicon) hotwords->words = makeLexicon(phrases, {});
  return hotwords->start() == TokenTrie::root ? nullptr : hotwords;
}

std::span<const Token> Language::labelsStartingWith(std::uint8_t byte) const {
  if (labelsByFirstByte_.empty()) {
    labelsByFirstByte_.resize(256);
    if (alphabet.delimiter() != noToken) labelsByFirstByte_[' '].push_back(alphabet.delimiter());
    for (const Token label : alphabet.printing()) {
      labelsByFirstByte_[static_cast<std::uint8_t>(alphabet[label].text[0])].push_back(label);
      if (alphabet[label].opensWord) labelsByFirstByte_[' '].push_back(label);
    }
  }
  return labelsByFirstByte_[byte];
}

}  // namespace beamkit
