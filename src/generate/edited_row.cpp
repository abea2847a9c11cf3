// Finds the best tokens of a row after the rules. edited_row_whole.cpp has what needs all of them.
#include "generate/edited_row.hpp"

#include <limits>

namespace beamkit {

EditedRow::EditedRow(const GenerateOptions& options, const Rules& rules, std::size_t binding)
    : allRules_(rules),
      bindingRules_(allRules_.last(binding)),
      // Sampling normalises anyway.
      renormalizes_(options.renormalize && !options.samples),
      hasLogits_(options.input == ScoreKind::logits),
      showsLogits_(hasLogits_ && options.beamWidth == 1),
      model_(options.input) {}

void EditedRow::read(std::span<const float> values, std::size_t row, std::size_t length,
                     std::span<const float> replacement) {
  const bool isReplaced = !replacement.empty();
  model_.read(values, row);
  if (isReplaced) replaced_.read(replacement, row);
  row_ = isReplaced ? &replaced_ : &model_;
  rules_ = isReplaced ? bindingRules_ : allRules_;
  const bool offsets = showsLogits_ && model_.maximum() != impossible;
  position_ = {row, length, offsets ? model_.normalizer() : 0};

  only_.reset();
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    rules_[i]->look(position_, model_, rules_.first(i));
    // A forced token overrides earlier rules. Otherwise any list will do, and the shortest is quickest.
    const TokenList only = rules_[i]->onlyTokens(position_);
    if (only && (!only_ || only->size() == 1 || only->size() < only_->size())) only_ = only;
  }
  shift_ = isReplaced ? position_.logitOffset : 0;
  if (renormalizes_) shift_ += logOfTotal();
}

double EditedRow::uneditedFloor(const TokenSink& sink) const {
  return shift_ == 0 ? sink.floor() : neededToReach(sink.floor(), -shift_);
}

double EditedRow::offer(Token token, TokenSink& sink) {
  if (!offered_.insert(token)) return impossible;
  const double edited = value(token);
  return edited != impossible && edited >= sink.floor() && sink.offer(token, edited) ? edited : impossible;
}

void EditedRow::offerBest(std::size_t wanted, TokenSink& sink) {
  offered_.clear();
  if (only_ && only_->size() == 1) {
    offer(only_->front(), sink);
    return;
  }
  if (mayReach(sink)) {
    // A list of much of the vocabulary is sooner met by going down the row.
    only_ && only_->size() <= row_->size() / 4 ? offerListed(*only_, sink) : offerInModelOrder(wanted, sink);
  }
  offerRaised(sink);
}

// A beam that cannot place a token, even at the most that its log-probabilities can be, needs no softmax.
bool EditedRow::mayReach(const TokenSink& sink) {
  const double floor = uneditedFloor(sink);
  if (row_->ceiling() < floor) return false;
  if (!hasLogits_ || rules_.empty() || only_ || floor == impossible) return true;
  // Asking the rules about more tokens than this would cost more than it can save.
  int questionsLeft = 32;
  return row_->anyByCeiling(
      floor, [&](Token token, double ceiling) { return --questionsLeft < 0 || edit(token, ceiling) >= sink.floor(); });
}

// Apart from the raised tokens, the rules only lower values, so the model's own order says when to stop.
void EditedRow::offerInModelOrder(std::size_t wanted, TokenSink& sink) {
  // Nearly always the model's best few settle it: one more for an end token, and some for the rules to refuse.
  const std::size_t count = wanted + (rules_.empty() ? 1 : 5);
  const std::span<const Candidate> best = row_->best(count, uneditedFloor(sink));
  if (best.empty()) return;
  const double ceilingOfRest = best.back().logProb - shift_;
  std::size_t unbeatable = 0;
  for (const Candidate& candidate : best) {
    if (candidate.logProb < uneditedFloor(sink)) return;
    unbeatable += offer(candidate.token, sink) >= ceilingOfRest;
  }
  if (best.size() < count || unbeatable >= wanted) return;
  sink.tighten();
  if (best.back().logProb < uneditedFloor(sink)) return;

  // They did not. A rule that refuses most tokens can name the others; failing that, the whole row is searched.
  const TokenList fallback = fallbackTokens();
  fallback ? offerListed(*fallback, sink) : offerRest(wanted - unbeatable, ceilingOfRest, sink);
}

// No token left has a value above `ceiling`. Counting those that reach it spares a row of equal values from being
// offered whole.
void EditedRow::offerRest(std::size_t wanted, double ceiling, TokenSink& sink) {
  float floor = row_->rawFloor(uneditedFloor(sink));
  row_->scan(floor, [&](Token token) {
    const double before = sink.floor();
    if (offer(token, sink) >= ceiling && --wanted == 0) return std::numeric_limits<float>::infinity();
    if (sink.floor() != before) floor = row_->rawFloor(uneditedFloor(sink));
    return floor;
  });
}

void EditedRow::offerListed(std::span<const Token> tokens, TokenSink& sink) {
  float floor = row_->rawFloor(uneditedFloor(sink));
  for (const Token token : tokens) {
    if (row_->raw(token) < floor) continue;
    offer(token, sink);
    floor = row_->rawFloor(uneditedFloor(sink));
  }
}

void EditedRow::offerRaised(TokenSink& sink) {
  raises_.clear();
  for (const auto& rule : rules_) {
    rule->listRaises(position_, raises_);
    if (!rule->raisesListed()) continue;
    edits_.reset(*row_);
    rule->editAll(position_, edits_);
    for (const Edits::Edit& edit : edits_.all()) offer(edit.token, sink);
  }
  for (const std::span<const Raise> list : raises_) {
    // One floor serves the raises of a band, which keeps conversions out of the loop.
    constexpr float band = 1;
    for (auto next = list.begin(); next != list.end();) {
      const float most = next->most;
      const float floor = row_->rawFloorByCeiling(uneditedFloor(sink) - most);
      for (; next != list.end() && next->most >= most - band; ++next) {
        if (row_->raw(next->token) >= floor) offer(next->token, sink);
      }
    }
  }
}

TokenList EditedRow::fallbackTokens() const {
  for (const auto& rule : rules_) {
    if (const TokenList tokens = rule->fallbackTokens(position_)) return tokens;
  }
  return std::nullopt;
}

}  // namespace beamkit
