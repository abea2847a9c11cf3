#pragma once

#include <cstddef>
#include <limits>
#include <memory>

namespace beamkit {

class Grammar;
class Hotwords;

struct LmWeights {
  double lmWeight = 0;
  double wordBonus = 0;
  double characterBonus = 0;
  double unknownWordPenalty = 0;
};

// docs/ctc.md gives the meaning of each. Defaults and ranges belong to bindings/js/ctc/options.ts.
struct CtcOptions {
  std::size_t beamWidth = 1;
  std::size_t nBest = 1;
  double beamThreshold = std::numeric_limits<double>::infinity();
  double tokenThreshold = std::numeric_limits<double>::infinity();
  double commitDelay = std::numeric_limits<double>::infinity();
  LmWeights weights;
  std::shared_ptr<const Hotwords> hotwords;
  std::shared_ptr<const Grammar> grammar;
};

}  // namespace beamkit
