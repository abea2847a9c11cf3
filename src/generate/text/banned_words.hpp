#pragma once

#include "generate/text/text_track.hpp"
#include "text/word_matcher.hpp"

namespace beamkit {

// Refuses whole words in any letter case, and with any white space between them.
class BannedWords {
 public:
  using State = WordCursor;

  explicit BannedWords(std::span<const std::string> phrases)
      : matcher_(phrases, {.ignoresCase = true, .ignoresSpacing = true}) {}

  State start() const { return {matcher_.start(), {}}; }

  bool step(State& state, std::string_view bytes) const {
    bool found = false;
    matcher_.addBytes(state, bytes, [&](TokenTrie::Node node) { found = found || matcher_.matches(node); });
    return !found;
  }

  bool finish(const State& state) const {
    TokenTrie::Node node = state.node;
    bool found = false;
    matcher_.addBoundary(node, [&](TokenTrie::Node reached) { found = matcher_.matches(reached); });
    return !found;
  }

  // The end of a token counts as the end of a word. Otherwise a model that had spelled one could only mangle it.
  double score(const State& state) const { return state.utf8.inCharacter() || finish(state) ? 0 : impossible; }

 private:
  WordMatcher matcher_;
};

using BannedWordsRule = TextRule<BannedWords>;

}  // namespace beamkit
