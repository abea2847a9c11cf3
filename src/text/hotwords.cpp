#include "text/hotwords.hpp"

#include <algorithm>

namespace beamkit {

Hotwords::Hotwords(std::span<const std::string> phrases, bool fold)
    : matcher_(phrases, {.ignoresCase = fold, .ignoresSpacing = true}), worth_(matcher_.size()) {
  // Symbols from each node to the nearest end of a longer phrase.
  constexpr std::uint32_t never = UINT32_MAX / 2;
  std::vector<std::uint32_t> distance(matcher_.size(), never);
  for (auto node = static_cast<State>(matcher_.size()); node-- > 0;) {
    for (State next = matcher_.firstChild(node); next < matcher_.childrenEnd(node); ++next) {
      distance[node] =
          std::min(distance[node], 1 + (matcher_.phraseAt(next) == TokenTrie::noPhrase ? distance[next] : 0));
    }
  }
  for (State node = 1; node < matcher_.size(); ++node) {
    Worth& worth = worth_[node] = worth_[matcher_.shorter(node)];
    if (matcher_.phraseAt(node) != TokenTrie::noPhrase) mostMatches_ = std::max(mostMatches_, ++worth.matches);
    if (distance[node] == never) continue;
    // The opening boundary is no progress.
    const auto done = static_cast<float>(matcher_.depth(node) - 1);
    worth.progress = std::max(worth.progress, done / (done + static_cast<float>(distance[node])));
  }
  for (State node = 1; node < matcher_.size(); ++node) {
    for (State next = matcher_.firstChild(node); next < matcher_.childrenEnd(node); ++next) {
      largestStep_ = std::max(largestStep_, progress(next) - progress(node));
    }
  }
}

}  // namespace beamkit
