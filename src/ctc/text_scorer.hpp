#pragma once

#include "ctc/language.hpp"
#include "ctc/options.hpp"
#include "text/utf8.hpp"

namespace beamkit {

// Where a prefix stands with the language model, the lexicon and the hotwords.
struct TextState {
  // The terms of the score that will not change.
  double settled = 0;
  double lmLogProb = 0;
  History history;
  WordPricer::State word;
  Utf8Decoder utf8;
  Hotwords::State hotword = TokenTrie::root;
  TokenTrie::Node inLexicon = TokenTrie::root;
  TokenTrie::Node inHotwords = TokenTrie::root;
  bool inWord = false;
  // A label model pays for a boundary only once a word follows, so that a trailing delimiter changes nothing.
  bool owesSpace = false;
};

// Everything in a score but the acoustics.
class TextScorer {
 public:
  TextScorer(const Language& language, const CtcOptions& options);

  // If not, every text scores 0 and nothing else need be called.
  bool active() const { return model_ || lexicon_ || hotwords_; }

  TextState start() const;
  // Returns the score so far, with estimates for a word or hotword in progress; `impossible` outside the lexicon.
  double append(TextState& state, Token label) const;
  // Returns the final score.
  double finish(TextState& state) const;
  // About the most that appending the label can add to a score.
  double largestGain(Token label) const;

 private:
  bool appendCharacter(TextState& state, char32_t character) const;
  bool endWord(TextState& state) const;
  void appendLabelWords(TextState& state, Token label, bool afterWord) const;
  void appendModelWord(TextState& state, WordId word) const;
  double estimate(const TextState& state) const;

  const Alphabet& alphabet_;
  const CachedModel* model_;
  const WordPricer* pricer_;
  const LabelWords* labelWords_;
  const TokenTrie* lexicon_;
  const HotwordList* hotwords_;
  LmWeights weights_;
  double hotwordWeight_;
};

}  // namespace beamkit
