#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "ctc/alphabet.hpp"
#include "ctc/speller.hpp"
#include "ctc/text/hotwords.hpp"
#include "ctc/text/label_words.hpp"
#include "ctc/text/shared_model.hpp"

namespace beamkit {

enum class LmUnit : std::uint8_t { word, label };

// What a decoder knows of the text that it may find. It is compiled once, and shared by the decoder's searches.
struct Language {
  explicit Language(AlphabetOptions options);
  Language(const Language&) = delete;
  Language& operator=(const Language&) = delete;

  // `parts` must cover the characters of the labels and of the model.
  void useModel(std::shared_ptr<SharedModel> shared, LmUnit unit, Decomposer parts = {});
  void useLexicon(std::span<const std::string> words);
  // Null if there are no phrases.
  std::shared_ptr<const Hotwords> compileHotwords(std::vector<std::string> phrases,
                                                  std::span<const double> weights) const;
  bool canSpell(std::string_view text) const { return speller.spell(text).obstacle.empty(); }
  // The labels that print this byte first, or for a space, that open a word.
  std::span<const Token> labelsStartingWith(std::uint8_t byte) const;

  Alphabet alphabet;
  Speller speller;
  std::optional<TokenTrie> lexicon;
  std::shared_ptr<SharedModel> model;
  Decomposer decomposer;
  // Both the labels and the model have two cases.
  bool caseCounts = false;
  // With a model, one of these two.
  const WordPricer* wordPricer = nullptr;
  std::optional<LabelWords> labelWords;

 private:
  // Made at first use, since only lexicons and grammars need it.
  mutable std::vector<std::vector<Token>> labelsByFirstByte_;
};

}  // namespace beamkit
