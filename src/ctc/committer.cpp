#include "ctc/committer.hpp"

#include <algorithm>
#include <cmath>

#include "text/word_boundary.hpp"

namespace beamkit {

void Committer::check(PrefixBeam& beam) {
  beam.best().bestPath().backtrack(beam.tree(), best_, committed_.tokens().size());
  // A long uncommitted text is looked at less often, which keeps the cost of a frame constant.
  constexpr std::size_t tokensPerFrame = 128;
  nextCheck_ = beam.frames() + 1 + static_cast<std::uint32_t>(best_.size() / tokensPerFrame);
  const bool pauses = endsInPause(beam);
  const std::size_t count = pauses ? best_.size() : countDue(beam.frames());
  if (count == 0 || (!pauses && !keepsWayToEnd(beam, count))) return;
  dropRivals(beam, count);
  if (pauses) beam.pause();
  commit(count);
}

// The last word before a silence has no next token to show that it has ended.
bool Committer::endsInPause(const PrefixBeam& beam) const {
  constexpr double shortestPause = 50;
  if (best_.empty() || best_.back().end + std::max(delay_, shortestPause) > beam.frames()) return false;
  if (!alphabet_.hasWordBoundaries() || scorer_.hasGrammar()) return false;
  const std::u32string text = decodeUtf8(alphabet_[best_.back().label].text);
  if (text.empty() || isUnspaced(text.back())) return false;
  return !scorer_.active() || scorer_.distance(beam.textOf(beam.best())) == 0;
}

// A word has ended only when the next token shows it. Text without spaces is cut between any two characters, but
// comparing every prefix after each one would cost more than the search.
std::size_t Committer::countDue(std::uint32_t frames) const {
  constexpr std::size_t fewestInsideWord = 16;
  std::size_t count = 0;
  for (std::size_t next = 1; next < best_.size() && best_[next - 1].end + delay_ <= frames; ++next) {
    const Label& label = alphabet_[best_[next - 1].label];
    const Label& following = alphabet_[best_[next].label];
    // Only malformed bytes go on continuing a character for long.
    const std::size_t fewest = continuesCharacter(following.text[0]) ? 2 * fewestInsideWord : fewestInsideWord;
    if (!label.text.empty() && (label.closesWord || following.opensWord || next - count >= fewest)) count = next;
  }
  return count;
}

bool Committer::agrees(const SpanTree& tree, const Path& path, std::size_t count) {
  path.backtrack(tree, rival_, committed_.tokens().size());
  const auto sameLabel = [](const TokenSpan& a, const TokenSpan& b) { return a.label == b.label; };
  if (rival_.size() < count || !std::equal(best_.data(), best_.data() + count, rival_.data(), sameLabel)) return false;
  if (count == best_.size() || count == rival_.size()) return count == best_.size();
  const TokenSpan& next = rival_[count];
  // The committed spans are the best prefix's, and the next one must have room after them.
  return next.end > best_[count - 1].end &&
         (alphabet_[next.label].opensWord || !alphabet_[best_[count].label].opensWord);
}

// Under a grammar or a lexicon, the frames may stop at any time, so the nearest way to a whole text must survive.
bool Committer::keepsWayToEnd(PrefixBeam& beam, std::size_t count) {
  if (!scorer_.constrains()) return true;
  const auto distanceOf = [&](const Prefix& prefix) { return scorer_.distance(beam.textOf(prefix)); };
  std::uint32_t nearest = UINT32_MAX;
  for (const Prefix& prefix : beam.prefixes()) nearest = std::min(nearest, distanceOf(prefix));
  return std::ranges::any_of(beam.prefixes(), [&](const Prefix& prefix) {
    return distanceOf(prefix) == nearest && agrees(beam.tree(), prefix.bestPath(), count);
  });
}

void Committer::dropRivals(PrefixBeam& beam, std::size_t count) {
  if (beam.prefixes().size() == 1 && beam.best().mass.label == impossible) return;
  const Path winner = beam.best().bestPath();
  const double bestScore = beam.best().score();
  double surviving = 0;
  dropped_.clear();
  for (Prefix& prefix : beam.prefixes()) {
    const Doubts::Hypothesis before{&prefix.bestPath(), prefix.score() - bestScore};
    Mass& mass = prefix.mass;
    if (mass.blank != impossible && !agrees(beam.tree(), prefix.blankPath, count)) {
      prefix.blankPath.logProb = mass.blank = impossible;
      mass.total = mass.label;
    }
    if (mass.label != impossible && !agrees(beam.tree(), prefix.labelPath, count)) {
      prefix.labelPath.logProb = mass.label = impossible;
      mass.total = mass.blank;
    }
    if (before.score < -Doubts::negligible) continue;
    if (mass.total == impossible) {
      dropped_.push_back(before);
    } else {
      surviving += std::exp(before.score);
    }
  }
  for (const auto& [path, score] : dropped_) {
    doubts_.addRival(beam.tree(), winner, *path, std::exp(score) / surviving, committed_.tokens().size(),
                     best_[count - 1].end);
  }
  beam.dropImpossible();
}

void Committer::commit(std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) committed_.add(best_[i]);
  if (count == best_.size() || alphabet_[best_[count].label].opensWord) committed_.closeWord();
  doubts_.settle(committed_);
}

}  // namespace beamkit
