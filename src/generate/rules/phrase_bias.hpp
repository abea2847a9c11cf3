#pragma once

#include <algorithm>

#include "base/phrase_matcher.hpp"
#include "generate/rules/rule.hpp"

namespace beamkit {

// Adds each phrase's bias to its last token where that would complete it. A bias of `impossible` bans the phrase.
class PhraseBias final : public PrefixRule<TokenTrie::Node> {
 public:
  PhraseBias(const Phrases& phrases, std::vector<double> biases)
      : matcher_(phrases),
        biases_(std::move(biases)),
        canRaise_(std::any_of(biases_.begin(), biases_.end(), [](double bias) { return bias > 0; })) {}

  double apply(const Position& position, Token token, double value) const override {
    matcher_.forEachMatch(matcher_.next(stateAt(position), token),
                          [&](std::int32_t phrase) { value += biases_[phrase]; });
    return value;
  }

  bool editAll(const Position& position, Edits& edits) const override {
    matcher_.forEachCompletion(stateAt(position),
                               [&](Token token, std::int32_t phrase) { edits[token] += biases_[phrase]; });
    return true;
  }

  bool raisesListed() const override { return canRaise_; }

 private:
  void append(TokenTrie::Node& state, Token token) override { state = matcher_.next(state, token); }

  PhraseMatcher matcher_;
  std::vector<double> biases_;
  bool canRaise_;
};

}  // namespace beamkit
