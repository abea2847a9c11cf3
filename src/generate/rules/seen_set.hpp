#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "base/types.hpp"

namespace beamkit {

// The tokens that have followed each context in a prefix. Copies share their nodes, so a beam forks in constant
// time however long it is. It is a treap whose priorities are hashes.
class SeenSet {
 public:
  void insert(std::uint64_t context, Token token);
  bool contains(std::uint64_t context, Token token) const;

  // Calls `visit(token)` for each token that has followed the context.
  template <class Visit>
  void forEach(std::uint64_t context, Visit visit) const {
    visitBelow(root_.get(), context, visit);
  }

 private:
  using Key = std::pair<std::uint64_t, Token>;
  struct Node;
  using Link = std::shared_ptr<Node>;
  struct Node {
    Key key;
    std::uint64_t priority;
    Link before;
    Link after;
  };

  static void insert(Link& link, const Key& key);

  template <class Visit>
  static void visitBelow(const Node* node, std::uint64_t context, Visit& visit) {
    for (; node; node = (context < node->key.first ? node->before : node->after).get()) {
      if (context != node->key.first) continue;
      visitBelow(node->before.get(), context, visit);
      visit(node->key.second);
    }
  }

  Link root_;
};

}  // namespace beamkit
