#include "base/phrase_matcher.hpp"

namespace beamkit {

PhraseMatcher::PhraseMatcher(const Phrases& phrases) : TokenTrie(phrases), suffixes_(size()) {
  // Shorter suffixes have lower numbers, so they are ready when needed.
  for (Node node = root; node < size(); ++node) {
    for (Node longer = firstChild(node); longer < childrenEnd(node); ++longer) {
      const Node suffix = next(shorter(node), token(longer));
      const Node match = phraseAt(longer) == noPhrase ? suffixes_[suffix].match : longer;
      suffixes_[longer] = {suffix, match, suffixes_[node].depth + 1};
    }
  }
}

}  // namespace beamkit
