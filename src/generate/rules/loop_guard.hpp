#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "generate/endings.hpp"
#include "generate/rules/rule.hpp"

namespace beamkit {

struct Repetitions {
  static constexpr std::size_t longestPeriod = 48;

  // Newest first.
  std::array<Token, longestPeriod> recent{};
  std::size_t count = 0;
  // For each period less one: how many of the newest tokens equal the token one period before.
  std::array<std::uint16_t, longestPeriod> runs{};
};

// Ends a hypothesis that keeps repeating itself. Such a result ranks below any other.
class LoopGuard final : public PrefixRule<Repetitions>, public Interrupter {
 public:
  // Timestamps differ in every round of a loop, so they are passed over.
  explicit LoopGuard(Token firstTimestamp) : firstTimestamp_(firstTimestamp) {}

  double apply(const Position& /*position*/, Token /*token*/, double value) const override { return value; }
  bool editAll(const Position& /*position*/, Edits& /*edits*/) const override { return true; }

  FinishReason reasonToEnd(std::size_t row, Token token) const override {
    constexpr std::size_t fewestRepeats = 3;
    constexpr std::size_t fewestTokens = 12;
    const Repetitions& state = stateAt(row);
    for (std::size_t i = 0; i < state.count; ++i) {
      const std::size_t run = state.runs[i] + 1;
      if (state.recent[i] == token && run >= std::max(fewestRepeats * (i + 1), fewestTokens)) return FinishReason::loop;
    }
    return FinishReason::none;
  }

 private:
  bool readsPrompt() const override { return false; }

  void append(Repetitions& state, Token token) override {
    if (token >= firstTimestamp_) return;
    for (std::size_t i = 0; i < state.count; ++i) state.runs[i] = state.recent[i] == token ? state.runs[i] + 1 : 0;
    std::shift_right(state.recent.begin(), state.recent.end(), 1);
    state.recent[0] = token;
    state.count = std::min(state.count + 1, Repetitions::longestPeriod);
  }

  Token firstTimestamp_;
};

}  // namespace beamkit
