#pragma once

#include <ankerl/unordered_dense.h>

#include "ctc/text/cached_model.hpp"
#include "ctc/text/spelling_model.hpp"
#include "ctc/text/word_index.hpp"

namespace beamkit {

// Finds what a word model makes of a word that arrives a character at a time.
class WordPricer {
 public:
  struct State {
    TokenTrie::Node whole = TokenTrie::root;
    // The same without leading punctuation.
    TokenTrie::Node core = TokenTrie::root;
    // The known word before the punctuation that the text ends with.
    WordId coreWord = NgramModel::unknownWord;
    // The log-frequencies of the punctuation before and after the core.
    float leading = 0;
    float trailing = 0;
    SpellingModel::State spelling;
  };

  WordPricer(const NgramModel& model, const WordIndex& index);

  void append(State& state, char32_t character) const;

  // unknownWord unless the characters are a word of the model.
  WordId wordOf(const State& state) const { return index_.wordAt(state.whole); }
  // Whether the characters begin no word of the model.
  static bool isLost(const State& state) { return state.whole == TokenTrie::none; }

  // The log-probability of an unknown word, <unk> included: so far, and once it has ended.
  double estimateUnknown(const State& state, const CachedModel& model, const History& history) const;
  double priceUnknown(const State& state, const CachedModel& model, const History& history) const;

 private:
  float logFrequency(char32_t punctuation) const;

  const WordIndex& index_;
  SpellingModel spelling_;
  // The share of words that each mark begins or ends.
  ankerl::unordered_dense::map<Token, float> punctuation_;
};

}  // namespace beamkit
