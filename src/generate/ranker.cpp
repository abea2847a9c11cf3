#include "generate/ranker.hpp"

#include <algorithm>

namespace beamkit {

void Ranker::beginStep(std::span<const Beam> beams) {
  beams_ = beams;
  running_.reset(width_);
  ended_.reset(width_);
}

void Ranker::expand(std::uint32_t index, EditedRow& row) {
  focus(index, row);
  row.offerBest(width_, *this);
}

std::span<const Candidate> Ranker::rank() {
  const std::span<const Candidate> running = running_.sorted();
  const std::span<const Candidate> ended = ended_.sorted();
  ranked_.resize(running.size() + ended.size());
  std::merge(running.begin(), running.end(), ended.begin(), ended.end(), ranked_.begin(), ranksBefore);
  return ranked_;
}

void Ranker::focus(std::uint32_t index, EditedRow& row) {
  row_ = &row;
  index_ = index;
  sum_ = beams_[index].sum;
}

Candidate Ranker::candidateOf(Token token, double value) const {
  return {sum_ + value, sum_ + value, row_->model().logProb(token), index_, token};
}

bool Ranker::keep(const Candidate& candidate) {
  const bool apart = endsEarly(candidate);
  (apart ? ended_ : running_).offer(candidate);
  return !apart;
}

}  // namespace beamkit
