#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "grammar/node.hpp"

namespace beamkit::grammar {

// Remembers where a node goes on a byte or character. A new entry replaces the one in its slot, which bounds the size.
class StepCache {
 public:
  struct Entry {
    std::uint64_t tag = 0;
    Ref<Node> to;
  };

  const Entry* find(const Node& from, std::uint32_t symbol) const {
    const std::uint64_t tag = from.key + symbol;
    const Entry& entry = entries_[tag & mask_];
    return entry.tag == tag ? &entry : nullptr;
  }
  void add(const Node& from, std::uint32_t symbol, const Node* to);

 private:
  static constexpr std::size_t firstSlots = 1 << 8;
  static constexpr std::size_t mostSlots = 1 << 14;
  static constexpr std::size_t mostWeight = 4 << 20;

  std::vector<Entry> entries_{firstSlots};
  std::size_t mask_ = firstSlots - 1;
  std::size_t added_ = 0;
  std::size_t weight_ = 0;
  std::size_t nextToEvict_ = 0;
};

}  // namespace beamkit::grammar
