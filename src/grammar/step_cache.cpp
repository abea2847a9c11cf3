#include "grammar/step_cache.hpp"

#include <utility>

namespace beamkit::grammar {

void StepCache::add(const Node& from, std::uint32_t symbol, const Node* to) {
  Entry added{from.key + symbol, to};
  if (entries_.size() < mostSlots && ++added_ > entries_.size() / 4) {
    std::vector<Entry> larger(4 * entries_.size());
    mask_ = larger.size() - 1;
    for (Entry& entry : entries_) {
      if (entry.tag != 0) larger[entry.tag & mask_] = std::move(entry);
    }
    entries_.swap(larger);
  }
  const auto evict = [&](Entry& entry) {
    if (entry.to) weight_ -= entry.to->weight();
    entry = {};
  };
  while (weight_ > mostWeight) evict(entries_[nextToEvict_++ & mask_]);
  Entry& slot = entries_[added.tag & mask_];
  evict(slot);
  if (to) weight_ += to->weight();
  slot = std::move(added);
}

}  // namespace beamkit::grammar
