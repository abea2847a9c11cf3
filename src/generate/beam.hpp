#pragma once

#include <cstdint>

#include "base/hypothesis_tree.hpp"
#include "base/types.hpp"

namespace beamkit {

struct GeneratedToken {
  Token token;
  // The row of the step's scores that it was chosen from.
  std::uint32_t row;
  double logProb;
};

using GenerationTree = HypothesisTree<GeneratedToken>;

// A hypothesis that is still running.
struct Beam {
  NodeId node = rootNode;
  // Its row in the next step's scores.
  std::uint32_t row = 0;
  double sum = 0;
  // The score of the candidate that it came from.
  double rank = 0;
};

}  // namespace beamkit
