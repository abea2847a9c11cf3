#pragma once

#include <algorithm>
#include <cmath>

namespace beamkit {

namespace detail {
// Beyond this, the smaller term adds less than 1e-10.
inline constexpr double negligibleGap = 24;
double logOnePlusExpOfMinus(double gap);
}  // namespace detail

// log(exp(a) + exp(b)), to within 1e-10.
inline double logAdd(double a, double b) {
  const double larger = std::max(a, b);
  const double gap = std::abs(a - b);
  // The comparison also fails when both are impossible.
  return gap < detail::negligibleGap ? larger + detail::logOnePlusExpOfMinus(gap) : larger;
}

}  // namespace beamkit
