#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "base/hypothesis_tree.hpp"

namespace beamkit {

struct Finished {
  NodeId node;
  double score;
  // What it is ranked by: the score, except when sampling.
  double rank;
};

// The best finished hypotheses, best first. Of equal ones, the earlier stays ahead.
class FinishedPool {
 public:
  explicit FinishedPool(std::size_t capacity) : capacity_(capacity) {}

  // Takes effect at `settle`. A step's hypotheses arrive nearly in order, so this seldom moves any.
  void add(const Finished& finished) {
    arrivals_.insert(std::upper_bound(arrivals_.begin(), arrivals_.end(), finished, ranksHigher), finished);
  }

  void settle() {
    if (arrivals_.empty()) return;
    std::vector<Finished> merged(entries_.size() + arrivals_.size());
    std::merge(entries_.begin(), entries_.end(), arrivals_.begin(), arrivals_.end(), merged.begin(), ranksHigher);
    merged.resize(std::min(merged.size(), capacity_));
    entries_.swap(merged);
    arrivals_.clear();
  }

  bool full() const { return entries_.size() == capacity_; }
  double worstRank() const { return entries_.back().rank; }
  std::span<Finished> entries() { return entries_; }
  std::span<const Finished> best(std::size_t count) const {
    return {entries_.data(), std::min(count, entries_.size())};
  }

 private:
  static bool ranksHigher(const Finished& a, const Finished& b) { return a.rank > b.rank; }

  std::size_t capacity_;
  std::vector<Finished> entries_;
  std::vector<Finished> arrivals_;
};

}  // namespace beamkit
