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

  // A guess at the log-probability of a word in progress.
  double estimate(const State& state, const CachedModel& model, const History& history) const;
  // The log-probability of an unknown word that has ended, <unk> included.
  double priceUnknown(const State& state, const CachedModel& model, const History& history) const;

 private:
  // The log of the share of words that have each mark.
  using Marks = ankerl::unordered_dense::map<Token, float>;

  void countPunctuation(const NgramModel& model);
  static float logFrequency(const Marks& marks, char32_t mark);

  const WordIndex& index_;
  SpellingModel spelling_;
  // For each node of the index, the best unigram log-probability of a word that starts so.
  std::vector<float> bestBelow_;
  Marks leadingMarks_;
  Marks trailingMarks_;
};

}  // namespace beamkit
