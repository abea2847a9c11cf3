#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/types.hpp"

namespace beamkit {

// A list of token sequences, stored end to end.
class Phrases {
 public:
  void add(std::span<const Token> phrase) {
    tokens_.insert(tokens_.end(), phrase.begin(), phrase.end());
    ends_.push_back(static_cast<std::uint32_t>(tokens_.size()));
  }

  std::size_t size() const { return ends_.size(); }
  bool empty() const { return ends_.empty(); }

  std::span<const Token> operator[](std::size_t index) const {
    const std::size_t start = index == 0 ? 0 : ends_[index - 1];
    return {tokens_.data() + start, ends_[index] - start};
  }

 private:
  std::vector<Token> tokens_;
  std::vector<std::uint32_t> ends_;
};

}  // namespace beamkit
