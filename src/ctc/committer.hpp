#pragma once

#include <vector>

#include "ctc/doubts.hpp"
#include "ctc/prefix_beam.hpp"
#include "ctc/transcript.hpp"

namespace beamkit {

// Makes the best prefix's old words final, and drops the prefixes that disagree with them. Without it a rival
// spelling of an early word can keep a constant gap, and stay in the beam for ever.
class Committer {
 public:
  Committer(const Alphabet& alphabet, const TextScorer& scorer, Doubts& doubts, double delay)
      : alphabet_(alphabet), scorer_(scorer), doubts_(doubts), delay_(delay), committed_(alphabet) {}

  // Call after each frame.
  void update(PrefixBeam& beam) {
    if (beam.frames() >= delay_ && beam.frames() >= nextCheck_) check(beam);
  }
  const Transcript& committed() const { return committed_; }

 private:
  void check(PrefixBeam& beam);
  bool endsInPause(const PrefixBeam& beam) const;
  std::size_t countDue(std::uint32_t frames) const;
  bool agrees(const SpanTree& tree, const Path& path, std::size_t count);
  bool keepsWayToEnd(PrefixBeam& beam, std::size_t count);
  void dropRivals(PrefixBeam& beam, std::size_t count);
  void commit(std::size_t count);

  const Alphabet& alphabet_;
  const TextScorer& scorer_;
  Doubts& doubts_;
  double delay_;
  Transcript committed_;
  std::uint32_t nextCheck_ = 0;
  // The uncommitted tokens of the best prefix, and of one that it is compared with.
  std::vector<TokenSpan> best_;
  std::vector<TokenSpan> rival_;
  std::vector<Doubts::Hypothesis> dropped_;
};

}  // namespace beamkit
