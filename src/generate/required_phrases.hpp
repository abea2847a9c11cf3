#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/phrase_matcher.hpp"
#include "generate/token_set.hpp"

namespace beamkit {

// Tracks how far a hypothesis has come towards containing every one of some phrases, which may overlap.
class RequiredPhrases {
 public:
  struct Progress {
    TokenTrie::Node state = TokenTrie::root;
    std::vector<std::uint32_t> unmet;
  };

  struct Outlook {
    // The tokens still to be matched, counting only the furthest partial match. 0 when every phrase is met.
    std::size_t remaining = 0;
    // No fewer tokens than this can meet every phrase.
    std::size_t shortestFinish = 0;
  };

  explicit RequiredPhrases(Phrases phrases);

  Progress start() const;
  Progress after(const Progress& progress, Token token);
  // Where `token` would leave a hypothesis. With `noToken`: where any token outside the phrases would.
  Outlook outlook(const Progress& progress, Token token);
  // Adds the tokens that begin or continue an unmet phrase.
  void listAdvances(const Progress& progress, TokenSet& tokens) const;

 private:
  // Finds how much of each unmet phrase the tokens end with.
  void match(const Progress& progress, TokenTrie::Node state);

  Phrases phrases_;
  PhraseMatcher matcher_;
  // For each state, the phrases that start with its tokens.
  std::vector<std::vector<std::uint32_t>> phrasesThrough_;
  std::vector<std::size_t> matched_;
};

}  // namespace beamkit
