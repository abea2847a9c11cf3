#pragma once

#include <cstdint>

#include "base/hypothesis_tree.hpp"
#include "base/types.hpp"

namespace beamkit {

struct GeneratedToken {
  Token token;
  // The row of the step's scores that it was chosen from.
  std::uint32_t row;
  double logProb;
};

using GenerationTree = HypothesisTree<GeneratedToken>;

// A hypothesis's tokens, leaving out the first `skipped`.
inline std::vector<Token> tokensOf(const GenerationTree& tree, NodeId node, std::size_t skipped = 0) {
  std::vector<Token> tokens(tree.length(node) - std::min(skipped, tree.length(node)));
  for (std::size_t i = tokens.size(); i-- > 0; node = tree.parent(node)) tokens[i] = tree.step(node).token;
  return tokens;
}

// A hypothesis that is still running.
struct Beam {
  NodeId node = rootNode;
  // Its row in the next step's scores.
  std::uint32_t row = 0;
  double sum = 0;
  // The score of the candidate that it came from.
  double rank = 0;
  // Whether it has had to take a grammar's way out.
  bool hurried = false;
};

}  // namespace beamkit
