#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/phrase_matcher.hpp"
#include "ctc/text/characters.hpp"

namespace beamkit {

// Counts whole-word matches of phrases in a text that arrives a character at a time. The automaton reads the text
// with one extra symbol at every word boundary, and each phrase begins and ends with that symbol.
class Hotwords {
 public:
  using State = TokenTrie::Node;

  // `keepWords` also builds words(), for use beside a lexicon.
  Hotwords(std::span<const std::string> phrases, bool fold, bool keepWords);

  State start() const { return matcher_.next(TokenTrie::root, boundary); }

  // Both return how many phrases were completed.
  unsigned addBoundary(State& state) const { return matcher_.token(state) == boundary ? 0 : add(state, boundary); }
  unsigned addCharacter(State& state, char32_t character) const {
    if (!standsAlone(character)) return add(state, static_cast<Token>(foldIf(fold_, character)));
    unsigned matches = addBoundary(state);
    if (character != U' ') matches += add(state, static_cast<Token>(character));
    return matches + addBoundary(state);
  }

  // How much of a phrase the text ends with, from 0 to below 1.
  float progress(State state) const { return worth_[state].progress; }
  // The most phrases that one boundary can complete.
  unsigned mostMatches() const { return mostMatches_; }
  // The most progress that a character inside a word can add.
  float largestStep() const { return largestStep_; }
  const TokenTrie& words() const { return words_; }

 private:
  static constexpr Token boundary = 0x110000;

  struct Worth {
    unsigned matches = 0;
    float progress = 0;
  };

  static Phrases withBoundaries(std::span<const std::string> phrases, bool fold);

  unsigned add(State& state, Token symbol) const {
    state = matcher_.next(state, symbol);
    return worth_[state].matches;
  }

  bool fold_;
  PhraseMatcher matcher_;
  std::vector<Worth> worth_;
  unsigned mostMatches_ = 1;
  float largestStep_ = 0;
  TokenTrie words_;
};

}  // namespace beamkit
