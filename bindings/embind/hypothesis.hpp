#pragma once

#include <vector>

#include "transfer.hpp"

namespace beamkit::bindings {

// Read by `readHypothesis` in bindings/js/scores/hypothesis.ts.
template <class Step>
void addHypothesis(Reply& reply, double score, const std::vector<Step>& steps) {
  const std::size_t length = steps.size();
  double* out = reply.extend(3 + 2 * length);
  double logProb = 0;
  for (std::size_t i = 0; i < length; ++i) {
    out[1 + i] = steps[i].token;
    out[3 + length + i] = steps[i].logProb;
    logProb += steps[i].logProb;
  }
  out[0] = static_cast<double>(length);
  out[1 + length] = score;
  out[2 + length] = logProb;
}

}  // namespace beamkit::bindings
