#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "ctc/alphabet.hpp"
#include "ctc/hotword_list.hpp"
#include "ctc/speller.hpp"
#include "ctc/text/cached_model.hpp"
#include "ctc/text/label_words.hpp"
#include "ctc/text/word_pricer.hpp"

namespace beamkit {

enum class LmUnit : std::uint8_t { word, label };

// What a decoder knows of the text that it may find. It is compiled once, and shared by the decoder's searches.
struct Language {
  explicit Language(AlphabetOptions options) : alphabet(std::move(options)), speller(alphabet, alphabet.folder()) {}
  Language(const Language&) = delete;
  Language& operator=(const Language&) = delete;

  void useModel(const std::shared_ptr<const NgramModel>& ngrams, LmUnit unit);
  void useLexicon(std::span<const std::string> words);
  // Null if there are no phrases.
  std::shared_ptr<const HotwordList> compileHotwords(std::span<const std::string> phrases) const;

  Alphabet alphabet;
  Speller speller;
  std::optional<TokenTrie> lexicon;
  std::optional<CachedModel> model;
  std::optional<WordIndex> index;
  // With a model, one of these two.
  std::optional<WordPricer> wordPricer;
  std::optional<LabelWords> labelWords;
};

}  // namespace beamkit
