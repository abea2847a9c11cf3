#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/types.hpp"

namespace beamkit {

// A hypothesis that a step may keep: `parent` extended by `token`.
struct Candidate {
  // What it is ranked by. It differs from `sum` where a search looks ahead, samples or pays for diversity.
  double score = 0;
  double sum = 0;
  // The model's own log-probability of the token.
  double logProb = 0;
  std::uint32_t parent = 0;
  Token token = 0;
};

inline bool ranksBefore(const Candidate& a, const Candidate& b) {
  if (a.score != b.score) return a.score > b.score;
  if (a.sum != b.sum) return a.sum > b.sum;
  return a.parent != b.parent ? a.parent < b.parent : a.token < b.token;
}

void sortByRank(std::span<Candidate> candidates);

// `automatic` may become `insertion`.
enum class Selection : std::uint8_t { automatic, heap, partition, sort, insertion };

// Keeps the best k of the candidates offered. Every selection keeps the same ones.
class TopK {
 public:
  void reset(std::size_t k, Selection selection = Selection::automatic);

  // No candidate below this can be among the best. It may lag behind the k-th best score until `tighten`.
  double floor() const { return floor_; }

  void offer(const Candidate& candidate) {
    if (candidate.score >= floor_) keep(candidate);
  }

  void tighten();

  // The best k, in an order that depends on the selection.
  std::span<Candidate> unsorted();
  // The best k, best first. More may be offered afterwards, except under Selection::heap.
  std::span<Candidate> sorted();

 private:
  void keep(const Candidate& candidate);
  void keepInOrder(const Candidate& candidate);
  void keepInHeap(const Candidate& candidate);

  std::vector<Candidate> kept_;
  std::size_t k_ = 0;
  Selection selection_ = Selection::insertion;
  double floor_ = 0;
};

// What a token must add to `sum` to reach `floor`, lowered so that rounding never excludes one that does.
inline double neededToReach(double floor, double sum) {
  const double size = (floor < 0 ? -floor : floor) + (sum < 0 ? -sum : sum);
  return floor - sum - size * 4 * std::numeric_limits<double>::epsilon();
}

}  // namespace beamkit
