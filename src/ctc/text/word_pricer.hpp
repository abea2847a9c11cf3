#pragma once

#include <ankerl/unordered_dense.h>

#include "ctc/text/cached_model.hpp"
#include "ctc/text/spelling_model.hpp"
#include "ctc/text/word_index.hpp"

namespace beamkit {

// Finds what a word model makes of a word that arrives a character at a time.
class WordPricer {
 public:
  // What a word ends with. `initial` is a capital that follows no letter.
  enum class Ending : std::uint8_t { mark, digit, lowerCase, initial, capital };

  struct State {
    TokenTrie::Node whole = TokenTrie::root;
    // The same without leading punctuation.
    TokenTrie::Node core = TokenTrie::root;
    // The known word before the punctuation that the text ends with.
    TokenTrie::Node beforeMarks = TokenTrie::none;
    Capitals capitals;
    // Log-probabilities: of the punctuation before and after the core, of the changes of case, and of all the
    // characters if the word is unknown.
    float leading = 0;
    float trailing = 0;
    float caseChanges = 0;
    float spelled = 0;
    // The likely spaces that were passed over inside it.
    std::uint16_t skippedSpaces = 0;
    SpellingModel::State letters = SpellingModel::start;
    Ending ending = Ending::mark;
  };

  // What comes before the word.
  struct Context {
    const CachedModel& model;
    const History& history;
    // Both the labels and the model have two cases.
    bool caseCounts;
  };

  struct Price {
    // The entry that stands for the word, or unknownWord.
    WordId entry = NgramModel::unknownWord;
    double logProb = impossible;
  };

  WordPricer(const NgramModel& model, const WordIndex& index, const Decomposer& decomposer);

  // Takes a decomposed character.
  void append(State& state, char32_t character) const;

  // Whether no entry can stand for the word as it is, or for any that starts so.
  static bool isLost(const State& state) {
    return state.whole == TokenTrie::none && state.core == TokenTrie::none && state.beforeMarks == TokenTrie::none;
  }

  // A guess at the log-probability of a word in progress.
  double estimate(const State& state, const Context& context) const;
  // Of a word that has ended.
  Price price(const State& state, const Context& context) const;

 private:
  // The log of the share of words that have each mark.
  using Marks = ankerl::unordered_dense::map<Token, float>;

  void countPunctuation(const NgramModel& model, const Decomposer& decomposer);
  static float logFrequency(const Marks& marks, char32_t mark);
  void spell(State& state, char32_t character, char32_t folded) const;
  Price priceFamily(TokenTrie::Node node, const Context& context) const;
  Price priceEntry(TokenTrie::Node node, double marks, const State& state, const Context& context) const;
  double priceUnknown(const State& state, const Context& context) const;

  const WordIndex& index_;
  SpellingModel spelling_;
  // For each node of the index, the best unigram log-probability of a word that starts so.
  std::vector<float> bestBelow_;
  Marks leadingMarks_;
  Marks trailingMarks_;
  mutable Memo<Price> families_;
  double unknownUnigram_;
  double unknownWord_;
};

}  // namespace beamkit
