#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/top_k.hpp"

namespace beamkit {

// Under a grammar or a lexicon, the best candidate at each distance from a possible end. The beam keeps these
// whatever their scores, so that some prefix can finish wherever the frames stop.
class Leaders {
 public:
  struct Leader {
    // Twice the distance, and 1 more for a prefix that has just grown: it cannot repeat its label yet.
    std::uint32_t rank;
    Candidate candidate;
  };

  // Takes the best prefix's distance. Those that are far behind it have only their scores to keep them.
  void reset(std::uint32_t bestDistance) {
    leaders_.clear();
    furthest_ = bestDistance + mostBehind;
  }

  void offer(std::uint32_t distance, const Candidate& candidate) {
    if (candidate.score == impossible || distance > furthest_) return;
    const std::uint32_t rank = 2 * distance + (candidate.token == noToken ? 0 : 1);
    const auto place = std::ranges::lower_bound(leaders_, rank, {}, &Leader::rank);
    if (place == leaders_.end() || place->rank != rank) {
      leaders_.insert(place, {rank, candidate});
    } else if (candidate.score > place->candidate.score) {
      place->candidate = candidate;
    }
  }

  std::span<const Leader> nearest() const { return std::span(leaders_).first(std::min(leaders_.size(), most)); }

 private:
  static constexpr std::uint32_t mostBehind = 4;
  static constexpr std::size_t most = 64;

  std::vector<Leader> leaders_;
  std::uint32_t furthest_ = 0;
};

}  // namespace beamkit
