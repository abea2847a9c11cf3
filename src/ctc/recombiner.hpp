#pragma once

#include "ctc/doubts.hpp"
#include "ctc/prefix_beam.hpp"

namespace beamkit {

// Drops each prefix that has the same future as a better one, since it can no longer win. Without this, the beam
// fills with every combination of the doubtful words so far. It suits only a search for the one best text.
class Recombiner {
 public:
  Recombiner(const TextScorer& scorer, Doubts& doubts) : scorer_(scorer), doubts_(doubts) {}

  // The first `committed` tokens of every path are no longer in the tree.
  void update(PrefixBeam& beam, std::size_t committed);

 private:
  const TextScorer& scorer_;
  Doubts& doubts_;
  SlotTable winners_;
};

}  // namespace beamkit
