#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace beamkit {

using NodeId = std::uint32_t;
// The empty hypothesis.
inline constexpr NodeId rootNode = 0;

// Hypotheses as chains of steps with parent links, so that extending one copies nothing.
template <class Step>
class HypothesisTree {
 public:
  struct Node {
    NodeId parent = rootNode;
    std::uint32_t length = 0;
    Step step{};
  };

  HypothesisTree() {
    nodes_.reserve(32);
    nodes_.emplace_back();
  }

  NodeId extend(NodeId parent, const Step& step) {
    nodes_.push_back({parent, nodes_[parent].length + 1, step});
    return static_cast<NodeId>(nodes_.size() - 1);
  }

  const Step& step(NodeId node) const { return nodes_[node].step; }
  NodeId parent(NodeId node) const { return nodes_[node].parent; }
  std::size_t length(NodeId node) const { return nodes_[node].length; }

  // Replaces `steps` with those of a hypothesis, oldest first, leaving out the first `skipped`.
  void backtrack(NodeId node, std::vector<Step>& steps, std::size_t skipped = 0) const {
    steps.resize(length(node) - std::min(skipped, length(node)));
    for (std::size_t i = steps.size(); i > 0; --i, node = parent(node)) steps[i - 1] = step(node);
  }

  NodeId commonAncestor(NodeId a, NodeId b) const {
    while (a != b) {
      // A node is always newer than its parent.
      NodeId& newer = a > b ? a : b;
      newer = parent(newer);
    }
    return a;
  }

  std::span<const Node> nodes() const { return nodes_; }
  bool collectionIsDue() const { return nodes_.size() >= collectAt_; }

  // Frees dead branches once the tree has doubled, which costs a constant for each node. `forEachLive(visit)` must
  // call `visit(NodeId&)` on every id still in use. The first `forgotten` steps of each may no longer be asked for.
  template <class ForEachLive>
  void collectGarbage(ForEachLive forEachLive, std::size_t forgotten = 0) {
    if (!collectionIsDue()) return;
    std::vector<NodeId> moved(nodes_.size(), rootNode);
    forEachLive([&](NodeId& live) { moved[live] = 1; });
    for (std::size_t node = nodes_.size() - 1; node > rootNode; --node) {
      if (moved[node] != rootNode && nodes_[node].length > forgotten + 1) moved[nodes_[node].parent] = 1;
    }
    moved[rootNode] = rootNode;
    NodeId kept = 1;
    for (std::size_t node = 1; node < nodes_.size(); ++node) {
      if (moved[node] == rootNode) continue;
      nodes_[kept] = nodes_[node];
      nodes_[kept].parent = moved[nodes_[node].parent];
      moved[node] = kept++;
    }
    nodes_.resize(kept);
    forEachLive([&](NodeId& live) { live = moved[live]; });
    collectAt_ = 2 * nodes_.size() + leastGarbage;
  }

 private:
  static constexpr std::size_t leastGarbage = 8192;
  std::vector<Node> nodes_;
  std::size_t collectAt_ = leastGarbage;
};

}  // namespace beamkit
