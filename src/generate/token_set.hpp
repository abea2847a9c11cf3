#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/types.hpp"

namespace beamkit {

// Distinct tokens, in the order first given, with a test of membership in constant time.
class TokenSet {
 public:
  TokenSet() = default;
  explicit TokenSet(std::span<const Token> tokens) {
    for (const Token token : tokens) insert(token);
  }

  // Returns whether the token is new.
  bool insert(Token token) {
    if (contains(token)) return false;
    if (wordOf(token) >= bits_.size()) bits_.resize(wordOf(token) + 1);
    bits_[wordOf(token)] |= bitOf(token);
    tokens_.push_back(token);
    return true;
  }

  void clear() {
    for (const Token token : tokens_) bits_[wordOf(token)] = 0;
    tokens_.clear();
  }

  bool contains(Token token) const {
    return wordOf(token) < bits_.size() && (bits_[wordOf(token)] & bitOf(token)) != 0;
  }
  std::span<const Token> tokens() const { return tokens_; }

 private:
  static std::size_t wordOf(Token token) { return static_cast<std::size_t>(token) / 32; }
  static std::uint32_t bitOf(Token token) { return 1U << (static_cast<std::uint32_t>(token) % 32); }

  std::vector<Token> tokens_;
  std::vector<std::uint32_t> bits_;
};

}  // namespace beamkit
