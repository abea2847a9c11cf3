#include "generate/ranker.hpp"

#include <algorithm>

namespace beamkit {

void Ranker::beginStep(Ending ending) {
  ending_ = ending;
  running_.reset(width_);
  ended_.reset(width_);
}

void Ranker::expand(std::uint32_t index, const Beam& beam, EditedRow& row) {
  focus(index, beam, row);
  row.offerBest(width_, *this);
}

std::span<const Candidate> Ranker::rank() {
  const std::span<const Candidate> running = running_.sorted();
  const std::span<const Candidate> ended = ended_.sorted();
  ranked_.resize(running.size() + ended.size());
  std::merge(running.begin(), running.end(), ended.begin(), ended.end(), ranked_.begin(), ranksBefore);
  return ranked_;
}

void Ranker::focus(std::uint32_t index, const Beam& beam, EditedRow& row) {
  row_ = &row;
  index_ = index;
  sum_ = beam.sum;
}

Candidate Ranker::candidateOf(Token token, double value) const {
  return {sum_ + value, sum_ + value, row_->modelLogProb(token), index_, token};
}

bool Ranker::keep(const Candidate& candidate) {
  // At the last step every candidate ends, and one floor serves them all.
  const bool apart = ending_.stepsLeft > 0 && ending_(candidate.token);
  (apart ? ended_ : running_).offer(candidate);
  return !apart;
}

}  // namespace beamkit
