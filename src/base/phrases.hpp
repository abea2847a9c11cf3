#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/types.hpp"

namespace beamkit {

// A view of token sequences as JavaScript sends them: each one's length, then its tokens.
struct PackedPhrases {
  std::span<const Token> values;
};

// A list of token sequences, stored end to end.
class Phrases {
 public:
  Phrases() = default;
  Phrases(PackedPhrases packed) {
    for (auto rest = packed.values; !rest.empty(); rest = rest.subspan(1 + rest[0])) add(rest.subspan(1, rest[0]));
  }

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
