#pragma once

#include <vector>

#include "ctc/prefix_beam.hpp"
#include "ctc/transcript.hpp"

namespace beamkit {

// Makes the best prefix's old words final, and drops the prefixes that disagree with them. Without it a rival
// spelling of an early word can keep a constant gap, and stay in the beam for ever.
class Committer {
 public:
  Committer(const Alphabet& alphabet, double delay) : alphabet_(alphabet), delay_(delay), committed_(alphabet) {}

  // Call after each frame.
  void update(PrefixBeam& beam);
  const Transcript& committed() const { return committed_; }

 private:
  std::size_t countDue(std::uint32_t frames) const;
  bool agrees(const SpanTree& tree, const Path& path, std::size_t count);
  void dropRivals(PrefixBeam& beam, std::size_t count);

  const Alphabet& alphabet_;
  double delay_;
  Transcript committed_;
  std::uint32_t nextCheck_ = 0;
  // The uncommitted tokens of the best prefix, and of one that it is compared with.
  std::vector<TokenSpan> best_;
  std::vector<TokenSpan> rival_;
};

}  // namespace beamkit
