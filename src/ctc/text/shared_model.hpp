#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "ctc/text/word_pricer.hpp"

namespace beamkit {

// What decoders derive from a language model whatever their labels. Each part is made once, when it is first needed.
class SharedModel {
 public:
  explicit SharedModel(const std::shared_ptr<const NgramModel>& ngrams);

  const NgramModel& ngrams() const { return *ngrams_; }
  const CachedModel& cached() const { return cached_; }
  // The distinct characters of the vocabulary beyond ASCII. A Decomposer for the model must cover them.
  const std::u32string& wideCharacters() const { return wideCharacters_; }

  const WordIndex& index(const Decomposer& decomposer, bool keepsFinalSigma);
  const WordPricer& pricer(const Decomposer& decomposer, bool keepsFinalSigma);

 private:
  std::shared_ptr<const NgramModel> ngrams_;
  CachedModel cached_;
  std::u32string wideCharacters_;
  // One for each value of `keepsFinalSigma`.
  std::array<std::optional<WordIndex>, 2> indexes_;
  std::array<std::optional<WordPricer>, 2> pricers_;
};

}  // namespace beamkit
