#pragma once

#include <span>
#include <string>
#include <vector>

#include "text/word_matcher.hpp"

namespace beamkit {

// Pays for the matches of hotwords in a text, and advances part of the pay for one in progress.
class Hotwords {
 public:
  using State = TokenTrie::Node;

  // The phrases are matched as they are, so fold their case first. There is a weight for each.
  Hotwords(std::span<const std::string> phrases, std::span<const double> weights);

  State start() const { return matcher_.start(); }

  // Both return the weights of the phrases that were completed.
  double addBoundary(State& state) const {
    double earned = 0;
    matcher_.addBoundary(state, [&](State reached) { earned += worth_[reached].earned; });
    return earned;
  }
  double addCharacter(State& state, char32_t character) const {
    double earned = 0;
    matcher_.addCharacter(state, character, [&](State reached) { earned += worth_[reached].earned; });
    return earned;
  }

  // A phrase's weight times the part of it that the text ends with.
  double advance(State state) const { return worth_[state].advance; }
  // The most that one character can add: anywhere, and inside a word.
  double largestGain() const { return largestGain_; }
  double largestStep() const { return largestStep_; }

  // The phrases' words, which a lexicon allows too. Empty without a lexicon.
  TokenTrie words;

 private:
  struct Worth {
    double earned = 0;
    double advance = 0;
  };

  WordMatcher matcher_;
  std::vector<Worth> worth_;
  double largestGain_ = 0;
  double largestStep_ = 0;
};

}  // namespace beamkit
