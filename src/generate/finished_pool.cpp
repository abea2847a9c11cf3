#include "generate/finished_pool.hpp"

#include <ankerl/unordered_dense.h>

#include <algorithm>

namespace beamkit {
namespace {

bool ranksHigher(const Finished& a, const Finished& b) {
  const bool aLoops = a.reason == FinishReason::loop;
  const bool bLoops = b.reason == FinishReason::loop;
  return aLoops == bLoops ? a.rank > b.rank : bLoops;
}

}  // namespace

// A step's hypotheses arrive nearly in order, so this seldom moves any.
void FinishedPool::add(const Finished& finished) {
  arrivals_.insert(std::upper_bound(arrivals_.begin(), arrivals_.end(), finished, ranksHigher), finished);
}

void FinishedPool::settle() {
  if (arrivals_.empty()) return;
  std::vector<Finished> merged(entries_.size() + arrivals_.size());
  std::merge(entries_.begin(), entries_.end(), arrivals_.begin(), arrivals_.end(), merged.begin(), ranksHigher);
  arrivals_.clear();
  entries_.clear();
  ankerl::unordered_dense::map<std::uint64_t, std::uint32_t> seen;
  for (const Finished& finished : merged) {
    if (!full() && (finished.key == 0 || seen.try_emplace(finished.key).second)) entries_.push_back(finished);
  }
}

}  // namespace beamkit
