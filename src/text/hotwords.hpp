#pragma once

#include <span>
#include <string>
#include <vector>

#include "text/word_matcher.hpp"

namespace beamkit {

// Counts the matches of hotwords in a text, and says how far the text has come into one.
class Hotwords {
 public:
  using State = TokenTrie::Node;

  Hotwords(std::span<const std::string> phrases, bool fold);

  State start() const { return matcher_.start(); }

  // Both return how many phrases were completed.
  unsigned addBoundary(State& state) const {
    unsigned matches = 0;
    matcher_.addBoundary(state, [&](State reached) { matches += worth_[reached].matches; });
    return matches;
  }
  unsigned addCharacter(State& state, char32_t character) const {
    unsigned matches = 0;
    matcher_.addCharacter(state, character, [&](State reached) { matches += worth_[reached].matches; });
    return matches;
  }

  // How much of a phrase the text ends with, from 0 to below 1.
  float progress(State state) const { return worth_[state].progress; }
  // The most phrases that one boundary can complete.
  unsigned mostMatches() const { return mostMatches_; }
  // The most progress that a character inside a word can add.
  float largestStep() const { return largestStep_; }

 private:
  struct Worth {
    unsigned matches = 0;
    float progress = 0;
  };

  WordMatcher matcher_;
  std::vector<Worth> worth_;
  unsigned mostMatches_ = 1;
  float largestStep_ = 0;
};

}  // namespace beamkit
