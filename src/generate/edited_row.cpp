#include "generate/edited_row.hpp"

#include <algorithm>
#include <limits>

namespace beamkit {

EditedRow::EditedRow(const GenerateOptions& options, const Rules& rules)
    : rules_(rules),
      // Sampling normalises anyway.
      renormalizes_(options.renormalize && !options.samples),
      hasLogits_(options.input == ScoreKind::logits),
      editsLogits_(hasLogits_ && options.beamWidth == 1 && !rules.empty()),
      row_(options.input) {}

void EditedRow::read(std::span<const float> values, std::size_t row, std::size_t length) {
  row_.read(values, row);
  const bool offsets = editsLogits_ && row_.bestLogProb() != impossible;
  position_ = {row, length, offsets ? row_.normalizer() : 0};
  only_.reset();
  for (const auto& rule : rules_) {
    // A later rule overrides an earlier one.
    if (const TokenList only = rule->onlyTokens(position_)) only_ = only;
  }
  listEdits(true);
  raised_.clear();
  for (const Token token : listed_) raised_.insert(token);
  shift_ = 0;
  if (renormalizes_) {
    denseRow_.read(everyValue(), row);
    if (denseRow_.bestLogProb() != impossible) shift_ = denseRow_.normalizer();
  }
}

double EditedRow::edit(Token token, double value) const {
  for (const auto& rule : rules_) value = rule->apply(position_, token, value);
  return value - shift_;
}

void EditedRow::listEdits(bool raisedOnly) {
  listed_.clear();
  for (const auto& rule : rules_) {
    if (!raisedOnly || rule->canRaise()) rule->listEdits(position_, listed_);
  }
  // A prompt may hold tokens that the model never outputs.
  std::erase_if(listed_, [&](Token token) { return static_cast<std::size_t>(token) >= row_.size(); });
}

std::span<float> EditedRow::everyValue() {
  dense_.resize(row_.size());
  if (only_) {
    std::fill(dense_.begin(), dense_.end(), static_cast<float>(impossible));
  } else {
    row_.writeLogProbs(dense_.data());
    listEdits(false);
  }
  constexpr double largest = std::numeric_limits<float>::max();
  for (const Token token : only_.value_or(listed_)) {
    dense_[token] = static_cast<float>(std::min(value(token), largest));
  }
  return dense_;
}

double EditedRow::uneditedFloor(const TokenSink& sink) const {
  return shift_ == 0 ? sink.floor() : neededToReach(sink.floor(), -shift_);
}

double EditedRow::offerIfReaching(Token token, double logProb, TokenSink& sink) const {
  const double edited = edit(token, logProb);
  return edited != impossible && edited >= sink.floor() && sink.offer(token, edited) ? edited : impossible;
}

void EditedRow::offerBest(std::size_t wanted, TokenSink& sink) {
  if (only_ && only_->size() == 1) {
    offerIfReaching(only_->front(), row_.logProb(only_->front()), sink);
    return;
  }
  for (const Token token : raised_.tokens()) offerIfReaching(token, row_.logProb(token), sink);
  if (!mayReach(sink)) return;
  // A list of much of the vocabulary is sooner met by going down the row.
  if (only_ && only_->size() <= row_.size() / 4) return offerListed(*only_, sink);
  offerUnraised(wanted, sink);
}

// A beam that cannot place a token, even at the most that its log-probabilities can be, needs no softmax.
bool EditedRow::mayReach(const TokenSink& sink) {
  const double floor = uneditedFloor(sink);
  if (row_.ceiling() < floor) return false;
  if (!hasLogits_ || rules_.empty() || only_ || floor == impossible) return true;
  return row_.anyByCeiling(floor, [&](Token token, double ceiling) { return edit(token, ceiling) >= sink.floor(); });
}

void EditedRow::offerListed(std::span<const Token> tokens, TokenSink& sink) {
  float floor = row_.rawFloor(uneditedFloor(sink));
  for (const Token token : tokens) {
    if (row_.raw(token) < floor || raised_.contains(token)) continue;
    offerIfReaching(token, row_.logProb(token), sink);
    floor = row_.rawFloor(uneditedFloor(sink));
  }
}

// The rules can only lower these tokens, so the model's own order says when to stop.
void EditedRow::offerUnraised(std::size_t wanted, TokenSink& sink) {
  // One spare for an end token, and some for the rules to reject.
  const std::size_t count = wanted + (rules_.empty() ? 1 : 5);
  const std::span<const Candidate> best = row_.best(count, uneditedFloor(sink));
  // Tokens that no later one can beat. Counting them spares a row of equal values from being offered whole.
  std::size_t unbeatable = 0;
  const auto offer = [&](Token token, double logProb) {
    if (!raised_.contains(token) && offerIfReaching(token, logProb, sink) >= best.back().logProb - shift_) ++unbeatable;
  };
  for (const Candidate& candidate : best) {
    if (candidate.logProb < uneditedFloor(sink)) return;
    offer(candidate.token, candidate.logProb);
  }
  if (best.size() < count || unbeatable >= wanted) return;
  sink.tighten();
  if (best.back().logProb < uneditedFloor(sink)) return;

  const Token last = best.back().token;
  float floor = row_.rawFloor(uneditedFloor(sink));
  row_.scan(floor, [&](Token token) {
    const bool offered = row_.raw(token) > row_.raw(last) || (row_.raw(token) == row_.raw(last) && token <= last);
    if (offered) return floor;
    const double before = sink.floor();
    offer(token, row_.logProb(token));
    if (unbeatable >= wanted) return std::numeric_limits<float>::infinity();
    if (sink.floor() != before) floor = row_.rawFloor(uneditedFloor(sink));
    return floor;
  });
}

}  // namespace beamkit
