// The parts of EditedRow that need every token's value: for renormalising, sampling and callers' own processors.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/simd.hpp"
#include "base/sum_exp.hpp"
#include "generate/edited_row.hpp"

namespace beamkit {
namespace {

float narrowed(double value) { return static_cast<float>(std::min<double>(value, std::numeric_limits<float>::max())); }

}  // namespace

// Whether `edits_` now holds every token that the rules change.
bool EditedRow::listEdits() {
  if (only_) return false;
  edits_.reset(*row_);
  return std::all_of(rules_.begin(), rules_.end(), [&](const auto& rule) { return rule->editAll(position_, edits_); });
}

// Without the shift.
std::span<float> EditedRow::everyValue() {
  dense_.resize(row_->size());
  const auto write = [&](Token token) {
    dense_[token] = narrowed(applyAll(rules_, position_, token, row_->logProb(token)));
  };
  if (listEdits()) {
    row_->writeLogProbs(dense_.data());
    for (const auto [token, value] : edits_.all()) dense_[token] = narrowed(value);
  } else if (const TokenList listed = only_ ? only_ : fallbackTokens()) {
    std::fill(dense_.begin(), dense_.end(), static_cast<float>(impossible));
    for (const Token token : *listed) write(token);
  } else {
    for (Token token = 0; token < static_cast<Token>(dense_.size()); ++token) write(token);
  }
  return dense_;
}

// The log of the sum of the exponentials of all values.
double EditedRow::logOfTotal() {
  // A softmax sums to 1, so only the edits need adding up, unless too little is left for that to be precise.
  if (hasLogits_ && row_ == &model_ && model_.maximum() != impossible && listEdits()) {
    constexpr double leastPrecise = 0.25;
    const std::span<const Edits::Edit> edits = edits_.all();
    dense_.resize(std::max(dense_.size(), 2 * edits.size()));
    const std::span<float> before(dense_.data(), edits.size());
    const std::span<float> after(dense_.data() + edits.size(), edits.size());
    bool isRaised = false;
    for (std::size_t i = 0; i < edits.size(); ++i) {
      before[i] = static_cast<float>(model_.logProb(edits[i].token));
      after[i] = narrowed(edits[i].value);
      isRaised |= after[i] > 0;
    }
    const double total = isRaised ? 0 : 1 - sumOfExponentials(before, 0) + sumOfExponentials(after, 0);
    if (total >= leastPrecise) return std::log(total);
  }
  denseRow_.read(everyValue(), position_.row);
  return denseRow_.maximum() == impossible ? 0 : denseRow_.normalizer() - shift_;
}

ScoreRow& EditedRow::asLogits(double temperature) {
  if (hasLogits_ && row_ == &model_ && rules_.empty() && temperature == 1) return model_;
  const std::span<float> values = everyValue();
  denseRow_.read(values, position_.row);
  if (temperature == 1 || denseRow_.maximum() == impossible) return denseRow_;
  // With the best at 0, no temperature can overflow upwards.
  const float maximum = denseRow_.maximum();
  const auto scale = static_cast<float>(1 / temperature);
  simd::transform(values, values.data(), [=](auto value) { return (value - maximum) * scale; });
  denseRow_.read(values, position_.row);
  return denseRow_;
}

std::span<const float> EditedRow::exported() {
  const std::span<float> values = everyValue();
  const auto offset = static_cast<float>(position_.logitOffset);
  if (offset != 0) simd::transform(values, values.data(), [=](auto value) { return value + offset; });
  return values;
}

}  // namespace beamkit
