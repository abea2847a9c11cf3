#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/phrases.hpp"

namespace beamkit {

// An immutable trie of phrases. Nodes are numbered level by level, so a node's children are consecutive and in
// order of their tokens.
class TokenTrie {
 public:
  using Node = std::uint32_t;
  static constexpr Node root = 0;
  static constexpr Node none = UINT32_MAX;
  static constexpr std::int32_t noPhrase = -1;

  explicit TokenTrie(const Phrases& phrases = {});

  std::size_t size() const { return tokens_.size(); }
  Node firstChild(Node node) const { return nodes_[node].firstChild; }
  Node childrenEnd(Node node) const { return nodes_[node + 1].firstChild; }
  // The token that leads to a node.
  Token token(Node node) const { return tokens_[node]; }

  std::span<const Token> nextTokens(Node node) const {
    return {tokens_.data() + firstChild(node), tokens_.data() + childrenEnd(node)};
  }

  // The index of the phrase that ends here (the last, of equal ones), or noPhrase.
  std::int32_t phraseAt(Node node) const { return node == none ? noPhrase : nodes_[node].phrase; }

  // `none` if there is no such child, or if `node` is `none`.
  Node child(Node node, Token token) const {
    if (node == none) return none;
    Node first = firstChild(node);
    Node count = childrenEnd(node) - first;
    if (count == 0) return none;
    for (; count > 1; count -= count / 2) first += tokens_[first + count / 2] <= token ? count / 2 : 0;
    return tokens_[first] == token ? first : none;
  }

  Node find(std::span<const Token> phrase) const;

 private:
  struct Links {
    Node firstChild;
    std::int32_t phrase;
  };

  std::vector<Token> tokens_;
  // One more than there are nodes, to end the last node's children.
  std::vector<Links> nodes_;
};

}  // namespace beamkit
