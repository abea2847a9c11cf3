#include "generate/rules/loop_guard.hpp"

#include <algorithm>

namespace beamkit {

// How often `next` has followed the newest token before.
std::size_t LoopGuard::History::occurrences(Token next) const {
  const auto at = [&](std::size_t index) { return tokens[index % tokens.size()]; };
  std::size_t count = 0;
  for (std::size_t i = length - std::min(length, tokens.size()) + 1; i < length; ++i) {
    count += at(i) == next && at(i - 1) == at(length - 1);
  }
  return count;
}

// Whisper's mean is about -0.2 to -0.5 on speech and below -1.4 on tones and noise. OpenAI's own code takes a mean
// below -1 for a failure.
std::size_t LoopGuard::History::allowedOccurrences() const {
  const auto meanIsBelow = [&](double bound) { return newLogProb < bound * static_cast<double>(newPairs); };
  return meanIsBelow(-1) ? 1 : meanIsBelow(-0.5) ? 3 : 5;
}

void LoopGuard::start(const Phrases& prompts) {
  rows_.assign(prompts.size(), History());
  for (std::size_t item = 0; item < prompts.size(); ++item) rows_[item].item = item;
}

void LoopGuard::advance(std::span<const Extension> rows) {
  rows_.advance(rows, [this](History& history, const Extension& extension) {
    if (extension.token >= firstTimestamp_) return;
    const std::size_t occurrences = history.occurrences(extension.token);
    if (occurrences == 0) {
      ++history.newPairs;
      history.newLogProb += extension.logProb;
      history.excess -= history.excess > 0;
    } else if (occurrences >= history.allowedOccurrences()) {
      ++history.excess;
    }
    history.tokens[history.length++ % history.tokens.size()] = extension.token;
  });

  // An item's rows come together, best first.
  const History* best = nullptr;
  for (History& history : rows_.all()) {
    if (!best || best->item != history.item) best = &history;
    history.endsNow = best->hasExcess() && best->isDoubtful() && history.isDoubtful();
  }
}

FinishReason LoopGuard::reasonToEnd(std::size_t row, Token token) const {
  const History& history = rows_[row];
  const bool loops = history.hasExcess() && history.occurrences(token) >= history.allowedOccurrences();
  return loops || history.endsNow ? FinishReason::loop : FinishReason::none;
}

}  // namespace beamkit
