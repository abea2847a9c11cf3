#pragma once

#include "base/phrases.hpp"
#include "ctc/alphabet.hpp"
#include "ctc/text/word_index.hpp"

namespace beamkit {

// What each label is to a model of characters or pieces: its own entry or, lacking one, its characters.
class LabelWords {
 public:
  LabelWords(const NgramModel& model, const WordIndex& index, const Decomposer& decomposer, const Alphabet& alphabet);

  std::span<const Token> of(Token label) const { return words_[label]; }
  // Whether the label's entry includes its word boundary, as "▁the" does.
  bool holdsBoundary(Token label) const { return holdsBoundary_[label] != 0; }
  // The model's entry for a word boundary, or unknownWord if it has none.
  WordId space() const { return space_; }

 private:
  Phrases words_;
  std::vector<std::uint8_t> holdsBoundary_;
  WordId space_ = NgramModel::unknownWord;
};

}  // namespace beamkit
