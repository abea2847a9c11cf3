#include "generate/required_ranker.hpp"

#include <algorithm>
#include <utility>

namespace beamkit {

void RequiredRanker::beginStep(std::span<const Beam> beams) {
  Ranker::beginStep(beams);
  banks_.clear();
  bestSum_ = impossible;
  for (const Beam& one : beams) bestSum_ = std::max(bestSum_, one.sum);
}

void RequiredRanker::expand(std::uint32_t index, EditedRow& row) {
  focus(index, row);
  Standing& standing = standings_[index];
  const std::span<const Token> eos = endings().eos.tokens();
  standing.wouldEnd =
      std::any_of(eos.begin(), eos.end(), [&](Token end) { return row.model().raw(end) == row.model().maximum(); });

  named_.clear();
  phrases_.listAdvances(standing.progress, named_);
  for (const Token end : eos) named_.insert(end);
  for (const Token token : named_.tokens()) {
    const double value = static_cast<std::size_t>(token) < row.model().size() ? row.value(token) : impossible;
    if (value != impossible) deposit(candidateOf(token, value));
  }
  unmet_ = phrases_.outlook(standing.progress).unmet;
  if (!deadline_ && standing.wouldEnd && unmet_ > 0 && beam(index).sum == bestSum_) {
    constexpr std::size_t spareTokens = 2;
    deadline_ = endings().stepsLeft - std::min(unmet_ + spareTokens, endings().stepsLeft);
  }
  // At the last step, the whole row would be searched in vain for another token that completes the phrases.
  if (isNarrow_ && endings().stepsLeft == 0 && unmet_ > 0) return;
  bestOther_ = impossible;
  rowBest_.reset(width());
  row.offerBest(width(), *this);
}

double RequiredRanker::floor() const { return std::min(std::max(Ranker::floor(), rowBest_.floor()), bestOther_); }

bool RequiredRanker::offer(Token token, double value) {
  if (named_.contains(token)) return false;
  const Candidate candidate = candidateOf(token, value);
  const auto outlook = deposit(candidate);
  if (!outlook) return false;
  const bool losesPhrase = outlook->unmet > unmet_;
  if (!losesPhrase) bestOther_ = std::max(bestOther_, value);
  if (endsEarly(candidate)) return false;
  rowBest_.offer({.score = value, .token = token});
  // This raises the floor for later rows too, which a drifting hypothesis must not do.
  if (endsPassedBy(candidate) == 0 && !losesPhrase) keep(candidate);
  return bestOther_ != impossible;
}

std::optional<RequiredPhrases::Outlook> RequiredRanker::outlookOf(const Candidate& candidate) const {
  return phrases_.outlook(standings_[candidate.parent].progress, {beam(candidate.parent).row, candidate.token},
                          ends(candidate));
}

std::size_t RequiredRanker::endsPassedBy(const Candidate& candidate) const {
  const Standing& parent = standings_[candidate.parent];
  const bool isOverdue = deadline_ && endings().stepsLeft < *deadline_;
  return parent.endsPassed + ((parent.wouldEnd || isOverdue) && !endings().eos.contains(candidate.token) ? 1 : 0);
}

std::size_t RequiredRanker::placeOf(std::size_t endsPassed, std::size_t remaining) const {
  const auto comesBefore = [=](const Bank& bank) {
    return std::pair(bank.endsPassed, bank.remaining) < std::pair(endsPassed, remaining);
  };
  return std::partition_point(banks_.begin(), banks_.end(), comesBefore) - banks_.begin();
}

std::optional<RequiredPhrases::Outlook> RequiredRanker::deposit(const Candidate& candidate) {
  const auto outlook = outlookOf(candidate);
  if (!outlook) return outlook;
  const std::size_t endsPassed = endsPassedBy(candidate);
  auto bank = banks_.begin() + static_cast<std::ptrdiff_t>(placeOf(endsPassed, outlook->remaining));
  if (bank == banks_.end() || bank->endsPassed != endsPassed || bank->remaining != outlook->remaining) {
    bank = banks_.insert(bank, {endsPassed, outlook->remaining, {}});
    // Room for as many that end as go on.
    bank->best.reset(2 * width());
  }
  bank->best.offer(candidate);
  bank->bestScore = std::max(bank->bestScore, candidate.score);
  return outlook;
}

std::span<const Candidate> RequiredRanker::rank() {
  std::size_t count = 0;
  for (Bank& bank : banks_) count += bank.best.sorted().size();
  isNarrow_ = isNarrow_ || count > width();
  if (isNarrow_) std::erase_if(banks_, [&](const Bank& bank) { return bank.endsPassed > fewestPassed_; });

  ranked().clear();
  for (auto first = banks_.begin(); first != banks_.end();) {
    const auto end =
        std::find_if(first, banks_.end(), [&](const Bank& bank) { return bank.endsPassed != first->endsPassed; });
    shareOut({std::exchange(first, end), end});
  }
  keepOneInTime();
  forEachChosen([&](const Candidate& candidate, bool ends) {
    if (ends) fewestPassed_ = std::min(fewestPassed_, endsPassedBy(candidate));
  });
  return ranked();
}

// Each bank's best comes first, and then the others. Both go by their sums less a charge for the tokens that they still
// lack, so a phrase that fits where it stands gains on the free hypotheses, and one that was forced in does not.
void RequiredRanker::shareOut(std::span<Bank> banks) {
  // Once there is a deadline, only progress counts.
  const double chargePerToken = deadline_ ? 100 : 3;
  for (const bool heads : {true, false}) {
    const std::size_t start = ranked().size();
    for (Bank& bank : banks) {
      const std::span<const Candidate> all = bank.best.sorted();
      for (const Candidate& candidate : heads ? all.first(1) : all.subspan(1)) {
        ranked().emplace_back(candidate).score -= chargePerToken * static_cast<double>(bank.remaining);
      }
    }
    sortByRank(std::span(ranked()).subspan(start));
    for (Candidate& candidate : std::span(ranked()).subspan(start)) candidate.score = candidate.sum;
  }
}

// A hypothesis whose remaining tokens fit in the steps left has a child whose do. Keeping one makes success sure.
void RequiredRanker::keepOneInTime() {
  const auto hasTime = [&](const Candidate& candidate) {
    const auto outlook = outlookOf(candidate);
    return outlook && outlook->remaining <= endings().stepsLeft;
  };
  const auto first = std::find_if(ranked().begin(), ranked().end(), hasTime);
  if (first == ranked().end() || static_cast<std::size_t>(first - ranked().begin()) < width()) return;
  const Candidate inTime = *first;
  ranked().erase(first);
  ranked().insert(ranked().begin() + static_cast<std::ptrdiff_t>(width() - 1), inTime);
}

double RequiredRanker::rivalOf(const Candidate& candidate) const {
  const auto outlook = outlookOf(candidate);
  return banks_[placeOf(endsPassedBy(candidate), outlook ? outlook->remaining : 0)].bestScore;
}

void RequiredRanker::advance(std::span<const Candidate> running) {
  std::vector<Standing> next;
  next.reserve(running.size());
  for (const Candidate& candidate : running) {
    Standing& standing = next.emplace_back(standings_[candidate.parent]);
    if (candidate.token == noToken) continue;
    standing.endsPassed = endsPassedBy(candidate);
    phrases_.advance(standing.progress, {beam(candidate.parent).row, candidate.token});
  }
  standings_.swap(next);
}

}  // namespace beamkit
