#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/hypothesis_tree.hpp"
#include "generate/rules/rule.hpp"

namespace beamkit {

struct Finished {
  NodeId node;
  FinishReason reason;
  double score;
  // What it is ranked by: the score, except when sampling.
  double rank;
  // Of hypotheses with the same key, only the best stays. 0 is like no other.
  std::uint64_t key = 0;
};

// The best finished hypotheses, best first. Of equal ones, the earlier stays ahead, and loops come after all others.
class FinishedPool {
 public:
  explicit FinishedPool(std::size_t capacity) : capacity_(capacity) {}

  // Takes effect at `settle`.
  void add(const Finished& finished);
  void settle();

  bool full() const { return entries_.size() == capacity_; }
  std::span<Finished> entries() { return entries_; }
  std::span<const Finished> best(std::size_t count) const {
    return {entries_.data(), std::min(count, entries_.size())};
  }

 private:
  std::size_t capacity_;
  std::vector<Finished> entries_;
  std::vector<Finished> arrivals_;
};

}  // namespace beamkit
