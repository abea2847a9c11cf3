#include "base/top_k.hpp"

#include <algorithm>

namespace beamkit {
namespace {

// In `npm run bench -- selection`, insertion beats the heap and partitioning at these sizes.
constexpr std::size_t mostForInsertion = 32;

constexpr auto byRank = [](const Candidate& a, const Candidate& b) { return ranksBefore(a, b); };

}  // namespace

void sortByRank(std::span<Candidate> candidates) { std::sort(candidates.begin(), candidates.end(), byRank); }

void TopK::reset(std::size_t k, Selection selection) {
  if (selection == Selection::automatic)
    selection = k <= mostForInsertion ? Selection::insertion : Selection::partition;
  kept_.clear();
  kept_.reserve(std::min(k, mostForInsertion));
  k_ = k;
  selection_ = selection;
  // Above `impossible`, which is never kept.
  floor_ = std::numeric_limits<double>::lowest();
}

void TopK::keep(const Candidate& candidate) {
  if (selection_ == Selection::insertion) return keepInOrder(candidate);
  if (selection_ == Selection::heap) return keepInHeap(candidate);
  kept_.push_back(candidate);
  if (selection_ != Selection::partition) return;
  if (kept_.size() == k_) floor_ = std::max_element(kept_.begin(), kept_.end(), byRank)->score;
  if (kept_.size() == 2 * k_) tighten();
}

void TopK::keepInOrder(const Candidate& candidate) {
  if (kept_.size() < k_) {
    kept_.push_back(candidate);
  } else if (!ranksBefore(candidate, kept_.back())) {
    return;
  }
  std::size_t place = kept_.size() - 1;
  for (; place > 0 && ranksBefore(candidate, kept_[place - 1]); --place) kept_[place] = kept_[place - 1];
  kept_[place] = candidate;
  if (kept_.size() == k_) floor_ = kept_.back().score;
}

// The heap's front is its worst candidate.
void TopK::keepInHeap(const Candidate& candidate) {
  if (kept_.size() == k_) {
    if (!ranksBefore(candidate, kept_.front())) return;
    std::pop_heap(kept_.begin(), kept_.end(), byRank);
    kept_.pop_back();
  }
  kept_.push_back(candidate);
  std::push_heap(kept_.begin(), kept_.end(), byRank);
  if (kept_.size() == k_) floor_ = kept_.front().score;
}

void TopK::tighten() {
  if (selection_ != Selection::partition || kept_.size() <= k_) return;
  std::nth_element(kept_.begin(), kept_.begin() + static_cast<std::ptrdiff_t>(k_ - 1), kept_.end(), byRank);
  kept_.resize(k_);
  floor_ = kept_.back().score;
}

std::span<Candidate> TopK::unsorted() {
  tighten();
  return kept_.size() > k_ ? sorted() : kept_;
}

std::span<Candidate> TopK::sorted() {
  if (selection_ == Selection::insertion) return kept_;
  tighten();
  sortByRank(kept_);
  kept_.resize(std::min(k_, kept_.size()));
  return kept_;
}

}  // namespace beamkit
