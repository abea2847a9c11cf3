#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "base/types.hpp"

namespace beamkit {

// The tokens that have followed each context in a prefix. Copies share their nodes, so a beam forks in constant
// time however long it is. It is a treap whose priorities are hashes.
class SeenSet {
 public:
  void insert(std::uint64_t context, Token token);
  bool contains(std::uint64_t context, Token token) const;
  void listTokens(std::uint64_t context, std::vector<Token>& tokens) const { list(root_.get(), context, tokens); }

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
  static void list(const Node* node, std::uint64_t context, std::vector<Token>& tokens);

  Link root_;
};

}  // namespace beamkit
