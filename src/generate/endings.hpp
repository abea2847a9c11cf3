#pragma once

#include <cstddef>
#include <vector>

#include "generate/rules/rule.hpp"
#include "generate/token_set.hpp"

namespace beamkit {

// Something that can end a hypothesis before its end token does.
class Interrupter {
 public:
  virtual ~Interrupter() = default;
  virtual FinishReason reasonToEnd(std::size_t row, Token token) const = 0;
};

// Decides which tokens end a hypothesis at the current step.
struct Endings {
  TokenSet eos;
  std::vector<const Interrupter*> interrupters;
  // How many steps may follow this one.
  std::size_t stepsLeft = 0;

  FinishReason reason(std::size_t row, Token token) const {
    for (const Interrupter* interrupter : interrupters) {
      if (const FinishReason found = interrupter->reasonToEnd(row, token); found != FinishReason::none) return found;
    }
    if (eos.contains(token)) return FinishReason::eos;
    return stepsLeft == 0 ? FinishReason::length : FinishReason::none;
  }

  bool ends(std::size_t row, Token token) const { return reason(row, token) != FinishReason::none; }
};

}  // namespace beamkit
