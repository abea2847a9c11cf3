#include "generate/required_ranker.hpp"

#include <algorithm>

namespace beamkit {

void RequiredRanker::beginStep(Ending ending) {
  Ranker::beginStep(ending);
  guaranteed_.clear();
}

void RequiredRanker::expand(std::uint32_t index, const Beam& beam, EditedRow& row) {
  focus(index, beam, row);
  current_ = &progress_[index];
  named_.clear();
  phrases_.listAdvances(*current_, named_);
  for (const Token end : ending().eos->tokens()) named_.insert(end);
  for (const Token token : named_.tokens()) {
    const double value = row.value(token);
    if (value != impossible && canFinish(token)) guaranteed_.push_back(candidateOf(token, value));
  }

  // Every other token leaves the beam in the same position.
  if (phrases_.outlook(*current_, noToken).shortestFinish > ending().stepsLeft) return;
  bestOtherValue_ = impossible;
  row.offerBest(width(), *this);
  if (bestOtherValue_ != impossible) guaranteed_.push_back(candidateOf(bestOther_, bestOtherValue_));
}

bool RequiredRanker::canFinish(Token token) const {
  return phrases_.outlook(*current_, token).shortestFinish <= (ending()(token) ? 0 : ending().stepsLeft);
}

double RequiredRanker::floor() const { return std::min(Ranker::floor(), bestOtherValue_); }

bool RequiredRanker::offer(Token token, double value) {
  if (named_.contains(token)) return false;
  if (value > bestOtherValue_ || (value == bestOtherValue_ && token < bestOther_)) {
    std::swap(token, bestOther_);
    std::swap(value, bestOtherValue_);
  }
  if (value != impossible) Ranker::offer(token, value);
  return true;
}

std::size_t RequiredRanker::bankOf(const Candidate& candidate) const {
  return phrases_.outlook(progress_[candidate.parent], candidate.token).remaining;
}

std::span<const Candidate> RequiredRanker::rank() {
  const std::span<const Candidate> best = Ranker::rank();
  guaranteed_.insert(guaranteed_.end(), best.begin(), best.end());
  sortByRank(guaranteed_);

  std::vector<std::vector<std::uint32_t>> banks;
  for (std::uint32_t place = 0; place < guaranteed_.size(); ++place) {
    const std::size_t bank = bankOf(guaranteed_[place]);
    banks.resize(std::max(banks.size(), bank + 1));
    bestOfBank_.resize(banks.size());
    if (banks[bank].empty()) bestOfBank_[bank] = guaranteed_[place].score;
    banks[bank].push_back(place);
  }

  ranked().clear();
  for (std::size_t turn = 0; !banks.empty(); ++turn) {
    std::erase_if(banks, [&](const auto& bank) { return bank.size() <= turn; });
    for (const auto& bank : banks) ranked().push_back(guaranteed_[bank[turn]]);
  }
  return ranked();
}

void RequiredRanker::advance(std::span<const Candidate> running) {
  std::vector<RequiredPhrases::Progress> next(running.size());
  std::transform(running.begin(), running.end(), next.begin(), [&](const Candidate& candidate) {
    return phrases_.after(progress_[candidate.parent], candidate.token);
  });
  progress_.swap(next);
}

}  // namespace beamkit
