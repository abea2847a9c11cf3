#pragma once

#include <cstdint>
#include <vector>

#include "base/hypothesis_tree.hpp"
#include "ctc/transcript.hpp"

namespace beamkit {

using SpanTree = HypothesisTree<TokenSpan>;

// The best single path of some kind through the frames so far.
struct Path {
  double logProb = impossible;
  // Its tokens but the last, which may still grow. The empty prefix has no last token.
  NodeId earlier = rootNode;
  TokenSpan last;

  // Replaces `tokens` with the path's, leaving out the first `skipped`.
  void backtrack(const SpanTree& tree, std::vector<TokenSpan>& tokens, std::size_t skipped) const {
    tree.backtrack(earlier, tokens, skipped);
    if (last.label != noToken) tokens.push_back(last);
  }
};

// Log-probabilities summed over alignments: those that end in a blank, in the last label, and both.
struct Mass {
  double blank = impossible;
  double label = impossible;
  double total = impossible;
};

// One slot of the beam: a sequence of labels, known by its 64-bit hash.
struct Prefix {
  std::uint64_t hash = 0;
  // The hash without the last label.
  std::uint64_t parentHash = 1;
  // Equal for prefixes that print the same text.
  std::uint64_t textHash = 0;
  Token last = noToken;
  Token beforeLast = noToken;
  // It is kept whatever its score, as the best that is so near to a possible end.
  bool leads = false;
  // Its place among the beam's text states.
  std::uint32_t text = 0;
  double textScore = 0;
  Mass mass;
  Path blankPath;
  Path labelPath;

  double score() const { return mass.total + textScore; }
  const Path& bestPath() const { return labelPath.logProb > blankPath.logProb ? labelPath : blankPath; }

  // What can go on to a new token: a repeat of the last label needs a blank between.
  double massBefore(Token label) const { return label == last ? mass.blank : mass.total; }
  const Path& pathBefore(Token label) const { return label == last ? blankPath : bestPath(); }
};

}  // namespace beamkit
