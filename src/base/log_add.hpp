#pragma once

#include <algorithm>
#include <cmath>

#include "base/types.hpp"

namespace beamkit {

// log(exp(a) + exp(b))
inline double logAdd(double a, double b) {
  // Beyond this, the smaller term adds less than 1e-13. The comparison also fails when both are impossible.
  constexpr double negligible = 30;
  const double larger = std::max(a, b);
  const double gap = std::abs(a - b);
  return gap < negligible ? larger + std::log(1 + std::exp(-gap)) : larger;
}

}  // namespace beamkit
