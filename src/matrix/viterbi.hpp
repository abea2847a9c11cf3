#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "matrix/chain.hpp"

namespace beamkit {

// The Viterbi recursion, run backwards: for each [step, token], the most that the later steps can add.
std::vector<double> bestCompletions(std::span<const double> logProbs, std::size_t vocabSize, const Chain& chain);

}  // namespace beamkit
