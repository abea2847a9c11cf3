#pragma once

#include "ctc/language.hpp"
#include "ctc/options.hpp"
#include "ctc/text/grammar_reading.hpp"
#include "text/utf8.hpp"

namespace beamkit {

// Where a prefix stands with the language model, the lexicon, the hotwords and the grammar.
struct TextState {
  // The terms of the score that will not change.
  double settled = 0;
  double lmLogProb = 0;
  History history;
  WordPricer::State word;
  Utf8Decoder utf8;
  GrammarReading::Shared reading;
  Hotwords::State hotword = TokenTrie::root;
  TokenTrie::Node inLexicon = TokenTrie::root;
  TokenTrie::Node inHotwords = TokenTrie::root;
  bool inWord = false;
  // A label model pays for a boundary only once a word follows, so that a trailing delimiter changes nothing.
  bool owesSpace = false;

  // States with equal keys gain the same from any labels that follow.
  std::uint64_t key() const;
};

// Everything in a score but the acoustics.
class TextScorer {
 public:
  TextScorer(const Language& language, const CtcOptions& options);

  // If not, every text scores 0 and nothing else need be called.
  bool active() const { return active_; }
  // Whether some texts are impossible.
  bool constrains() const { return lexicon_ || grammar_; }
  bool hasGrammar() const { return grammar_ != nullptr; }

  TextState start() const;
  // Returns the score so far, with estimates for a word or hotword in progress; `impossible` outside the lexicon or
  // the grammar. `skipsSpace`: since the last label, the likeliest one of some frame would have ended the word.
  double append(TextState& state, Token label, bool skipsSpace = false) const;
  // The same for a pause that ends a word. Not under a grammar.
  double appendPause(TextState& state) const;
  // Returns the final score.
  double finish(TextState& state) const;
  // About the most that appending the label can add to a score.
  double largestGain(Token label) const;

  // 0 if the text may end here. Otherwise the bytes that the grammar lacks, and 1 for a word that the lexicon does.
  std::uint32_t distance(const TextState& state) const;
  // At least the bytes that the next label can start with.
  Grammar::ByteSet nextBytes(const TextState& state) const;

 private:
  bool appendCharacter(TextState& state, char32_t character) const;
  bool isWholeWord(const TextState& state) const;
  bool endWord(TextState& state) const;
  void priceWord(TextState& state) const;
  void appendLabelWords(TextState& state, Token label) const;
  void appendEntry(TextState& state, WordId entry) const;
  double estimate(const TextState& state) const;
  double unknownWordCost(const TextState& state) const;
  WordPricer::Context contextOf(const TextState& state) const { return {*model_, state.history, language_.caseCounts}; }

  const Language& language_;
  const Alphabet& alphabet_;
  const CachedModel* model_;
  const WordPricer* pricer_;
  const LabelWords* labelWords_;
  const TokenTrie* lexicon_;
  const Hotwords* hotwords_;
  const Grammar* grammar_;
  LmWeights weights_;
  bool active_;
};

}  // namespace beamkit
