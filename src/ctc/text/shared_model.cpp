#include "ctc/text/shared_model.hpp"

#include "text/utf8.hpp"

namespace beamkit {

SharedModel::SharedModel(const std::shared_ptr<const NgramModel>& ngrams) : ngrams_(ngrams), cached_(ngrams) {
  const std::vector<char>& text = ngrams->vocabulary().words().text;
  std::vector<std::uint8_t> seen;
  Utf8Decoder().push({text.data(), text.size()}, [&](char32_t character) {
    if (character >= seen.size()) seen.resize(character + 1);
    if (character >= 0x80 && std::exchange(seen[character], 1) == 0) wideCharacters_ += character;
  });
}

const WordIndex& SharedModel::index(const Decomposer& decomposer, bool keepsFinalSigma) {
  std::optional<WordIndex>& index = indexes_[keepsFinalSigma ? 1 : 0];
  return index ? *index : index.emplace(*ngrams_, decomposer, keepsFinalSigma);
}

const WordPricer& SharedModel::pricer(const Decomposer& decomposer, bool keepsFinalSigma) {
  std::optional<WordPricer>& pricer = pricers_[keepsFinalSigma ? 1 : 0];
  return pricer ? *pricer : pricer.emplace(*ngrams_, index(decomposer, keepsFinalSigma), decomposer);
}

}  // namespace beamkit
