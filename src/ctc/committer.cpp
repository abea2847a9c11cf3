#include "ctc/committer.hpp"

#include <algorithm>

namespace beamkit {

void Committer::update(PrefixBeam& beam) {
  if (beam.frames() < delay_ || beam.frames() < nextCheck_) return;
  beam.best().bestPath().backtrack(beam.tree(), best_, committed_.tokens().size());
  // A long uncommitted text is looked at less often, which keeps the cost of a frame constant.
  constexpr std::size_t tokensPerFrame = 128;
  nextCheck_ = beam.frames() + 1 + static_cast<std::uint32_t>(best_.size() / tokensPerFrame);
  const std::size_t count = countDue(beam.frames());
  if (count == 0) return;
  dropRivals(beam, count);
  for (std::size_t i = 0; i < count; ++i) committed_.add(best_[i]);
  if (alphabet_[best_[count].label].opensWord) committed_.closeWord();
}

// A word has ended only when the next token shows it. In a script without spaces, any character will do,
// but comparing every prefix after each one would cost more than the search.
std::size_t Committer::countDue(std::uint32_t frames) const {
  constexpr std::size_t fewestUnspaced = 16;
  std::size_t count = 0;
  for (std::size_t next = 1; next < best_.size() && best_[next - 1].end + delay_ <= frames; ++next) {
    const Label& label = alphabet_[best_[next - 1].label];
    if ((label.endsUnspaced && next >= fewestUnspaced) ||
        (!label.text.empty() && alphabet_[best_[next].label].opensWord))
      count = next;
  }
  return count;
}

bool Committer::agrees(const SpanTree& tree, const Path& path, std::size_t count) {
  path.backtrack(tree, rival_, committed_.tokens().size());
  if (rival_.size() <= count) return false;
  const auto sameLabel = [](const TokenSpan& a, const TokenSpan& b) { return a.label == b.label; };
  if (!std::equal(best_.data(), &best_[count], rival_.data(), sameLabel)) return false;
  const TokenSpan& next = rival_[count];
  // The committed spans are the best prefix's, and the next one must have room after them.
  return next.end > best_[count - 1].end &&
         (alphabet_[next.label].opensWord || !alphabet_[best_[count].label].opensWord);
}

void Committer::dropRivals(PrefixBeam& beam, std::size_t count) {
  for (Prefix& prefix : beam.prefixes()) {
    Mass& mass = prefix.mass;
    if (mass.blank != impossible && !agrees(beam.tree(), prefix.blankPath, count)) {
      prefix.blankPath.logProb = mass.blank = impossible;
      mass.total = mass.label;
    }
    if (mass.label != impossible && !agrees(beam.tree(), prefix.labelPath, count)) {
      prefix.labelPath.logProb = mass.label = impossible;
      mass.total = mass.blank;
    }
  }
  beam.dropImpossible();
}

}  // namespace beamkit
