#pragma once

#include "base/hash.hpp"
#include "base/hypothesis_tree.hpp"
#include "generate/rules/rule.hpp"
#include "generate/rules/seen_set.hpp"

namespace beamkit {

struct SeenNgrams {
  SeenSet seen;
  NodeId prefix = rootNode;
  // A 64-bit hash of the last n - 1 tokens. While there are fewer, it matches no later context.
  std::uint64_t context = 0;
};

class NoRepeatNgram final : public PrefixRule<SeenNgrams> {
 public:
  explicit NoRepeatNgram(std::size_t size) : contextSize_(size - 1) {}

  void advance(std::span<const Extension> rows) override {
    PrefixRule::advance(rows);
    prefixes_.collectGarbage([&](auto visit) {
      for (SeenNgrams& state : states()) visit(state.prefix);
    });
  }

  double apply(const Position& position, Token token, double value) const override {
    const SeenNgrams& state = stateAt(position);
    return state.seen.contains(state.context, token) ? impossible : value;
  }

  bool editAll(const Position& position, Edits& edits) const override {
    stateAt(position).seen.forEach(stateAt(position).context, [&](Token token) { edits[token] = impossible; });
    return true;
  }

 private:
  void append(SeenNgrams& state, Token token) override {
    state.seen.insert(state.context, token);
    state.prefix = prefixes_.extend(state.prefix, token);
    state.context = 0;
    NodeId node = state.prefix;
    for (std::size_t i = 0; i < contextSize_ && node != rootNode; ++i, node = prefixes_.parent(node)) {
      state.context = hashWith(state.context, prefixes_.step(node));
    }
  }

  std::size_t contextSize_;
  HypothesisTree<Token> prefixes_;
};

}  // namespace beamkit
