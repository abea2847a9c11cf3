#include "ctc/text/hotwords.hpp"

#include <algorithm>

namespace beamkit {

Hotwords::Hotwords(std::span<const std::string> phrases, std::span<const double> weights)
    : matcher_(phrases, {.ignoresCase = false, .ignoresSpacing = true}), worth_(matcher_.size()) {
  const auto weightAt = [&](State node) {
    return matcher_.phraseAt(node) == TokenTrie::noPhrase ? 0 : weights[matcher_.phraseAt(node)];
  };
  // The opening boundary is no progress.
  const auto symbolsAt = [&](State node) { return std::max(static_cast<double>(matcher_.depth(node)) - 1, 0.0); };

  // The most weight for each symbol among the longer phrases that go through a node.
  std::vector<double> rate(matcher_.size());
  for (auto node = static_cast<State>(matcher_.size()); node-- > 1;) {
    for (State next = matcher_.firstChild(node); next < matcher_.childrenEnd(node); ++next) {
      rate[node] = std::max({rate[node], rate[next], weightAt(next) / symbolsAt(next)});
    }
  }
  for (State node = 1; node < matcher_.size(); ++node) {
    Worth& worth = worth_[node] = worth_[matcher_.shorter(node)];
    worth.earned += weightAt(node);
    worth.advance = std::max(worth.advance, rate[node] * symbolsAt(node));
    largestGain_ = std::max(largestGain_, worth.earned + worth.advance);
  }
  for (State node = 1; node < matcher_.size(); ++node) {
    for (State next = matcher_.firstChild(node); next < matcher_.childrenEnd(node); ++next) {
      largestStep_ = std::max(largestStep_, advance(next) - advance(node));
    }
  }
}

}  // namespace beamkit
