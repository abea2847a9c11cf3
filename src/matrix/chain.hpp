#pragma once

#include <vector>

namespace beamkit {

// Additive scores that tie a sequence's tokens together. Each part may be empty.
struct Chain {
  // [from, to], row-major.
  std::vector<double> transitions;
  std::vector<double> startScores;
  std::vector<double> endScores;
};

}  // namespace beamkit
