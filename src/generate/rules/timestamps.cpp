#include "generate/rules/timestamps.hpp"

#include <algorithm>
#include <cmath>

namespace beamkit {

using After = TimestampState::After;

void Timestamps::append(TimestampState& state, Token token) {
  if (token < first_) {
    state.after = After::text;
  } else {
    state = {state.after == After::text ? After::segmentEnd : After::segmentStart, token};
  }
}

void Timestamps::look(const Position& position, ScoreRow& row, RuleSpan earlier) {
  const auto size = static_cast<Token>(row.size());
  for (Token token = eos_ + static_cast<Token>(notText_.size()); token < size; ++token) notText_.push_back(token);

  const auto [after, latest] = stateAt(position);
  firstOther_ = after == After::nothing ? first_ : after == After::segmentEnd ? eos_ : 0;
  // The next segment may start at the time that the last one ended.
  earliest_ = after == After::segmentStart ? size : std::max(first_, after == After::segmentEnd ? latest : latest + 1);
  end_ = size;
  if (after == After::nothing && maxInitialIndex_ < row.size() - first_)
    end_ = first_ + static_cast<Token>(maxInitialIndex_) + 1;
  if (preferred_ && firstOther_ < first_ && earliest_ < end_ && timestampIsLikelier(position, row, earlier))
    firstOther_ = first_;
}

bool Timestamps::timestampIsLikelier(const Position& position, ScoreRow& row, RuleSpan earlier) const {
  const auto valueOf = [&](Token token) { return applyAll(earlier, position, token, row.logProb(token)); };
  // The model's own order is no guide to tokens that a rule has raised.
  const bool raises =
      std::any_of(earlier.begin(), earlier.end(), [](const auto& rule) { return rule->raisesListed(); });
  const auto floorFor = [&](double value) { return row.rawFloor(raises ? impossible : value); };
  double bestOther = impossible;
  float floor = row.rawFloor(impossible);
  const auto consider = [&](Token token) {
    if (token < firstOther_ || token >= first_ - 1 || valueOf(token) <= bestOther) return floor;
    bestOther = valueOf(token);
    return floor = floorFor(bestOther);
  };
  // The row's best token gives the scan a high floor to start from.
  for (const Candidate& best : row.best(1)) consider(best.token);
  row.scan(floor, consider);
  if (bestOther == impossible) return true;

  constexpr double negligible = 20;
  floor = floorFor(bestOther - negligible);
  double together = 0;
  for (Token token = earliest_; token < end_ && together <= 1; ++token) {
    if (row.raw(token) >= floor) together += std::exp(valueOf(token) - bestOther);
  }
  return together > 1;
}

double Timestamps::apply(const Position& /*position*/, Token token, double value) const {
  const bool allowed =
      token >= first_ ? token >= earliest_ && token < end_ : token >= firstOther_ && token < first_ - 1;
  return allowed ? value : impossible;
}

TokenList Timestamps::onlyTokens(const Position& /*position*/) const {
  if (firstOther_ < eos_ || firstOther_ == 0) return std::nullopt;
  return std::span(notText_).subspan(firstOther_ - eos_);
}

}  // namespace beamkit
