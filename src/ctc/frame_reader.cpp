#include "ctc/frame_reader.hpp"

#include <algorithm>
#include <limits>

#include "base/error.hpp"
#include "base/log_add.hpp"

namespace beamkit {

void FrameReader::validate(std::span<const float> values, std::size_t rowNumber) {
  row_.read(values, rowNumber);
  if (row_.maximum() <= (linear_ ? 0 : impossible)) {
    fail(ErrorCode::noHypothesis, "No label is possible at row ", rowNumber,
         "; if it is padding, cut it off with splitBatch");
  }
}

[[gnu::noinline]] void FrameReader::read(std::span<const float> values, std::size_t rowNumber) {
  validate(values, rowNumber);
  best_ = row_.maximum();
  if (normalizes_) {
    shift_ = best_;
    shiftedLogProb_ = row_.bestLogProb();
  }
  for (std::size_t index = 0; index < mergedValues_.size(); ++index) {
    double sum = linear_ ? 0 : impossible;
    for (const Token column : alphabet_.merged()[index])
      sum = linear_ ? sum + values[column] : logAdd(sum, values[column]);
    mergedValues_[index] = sum;
    best_ = std::max(best_, sum);
  }
}

double FrameReader::logProb(Token label) {
  const std::int32_t index = alphabet_.mergedIndex(label);
  return logProbOf(index < 0 ? row_.raw(label) : mergedValues_[index]);
}

Frame FrameReader::likely(double threshold) {
  if (!linear_) return collect(best_ - threshold);
  if (threshold != threshold_) {
    threshold_ = threshold;
    ratio_ = std::exp(-threshold);
  }
  return collect(best_ * ratio_);
}

Frame FrameReader::wide() {
  frame_.clear();
  for (const Candidate& column : row_.best(wideColumns)) {
    if (alphabet_.mergedIndex(column.token) < 0 && column.token != alphabet_.blank()) {
      frame_.push_back({column.token, logProb(column.token)});
    }
  }
  const auto insert = [&](Token label) {
    const LabelScore score{label, logProb(label)};
    if (score.logProb != impossible) frame_.insert(std::ranges::upper_bound(frame_, score, isLikelier), score);
  };
  for (const std::vector<Token>& columns : alphabet_.merged()) insert(columns.front());
  if (alphabet_.mergedIndex(alphabet_.blank()) < 0) insert(alphabet_.blank());
  return frame_;
}

// Takes a floor on the values as they came.
Frame FrameReader::collect(double floor) {
  using Limits = std::numeric_limits<float>;
  floor = std::max<double>(floor, linear_ ? Limits::denorm_min() : Limits::lowest());
  frame_.clear();
  for (std::size_t index = 0; index < mergedValues_.size(); ++index) {
    const double value = mergedValues_[index];
    if (value >= floor) frame_.push_back({alphabet_.merged()[index].front(), logProbOf(value)});
  }
  // Rounding to the nearest float cannot pass a float that reaches the floor.
  const auto rounded = static_cast<float>(floor);
  if (row_.maximum() >= rounded) {
    row_.scan(rounded, [&](Token column) {
      if (alphabet_.mergedIndex(column) < 0) frame_.push_back({column, logProbOf(row_.raw(column))});
      return rounded;
    });
  }
  if (frame_.size() == 2 && isLikelier(frame_[1], frame_[0])) std::swap(frame_[0], frame_[1]);
  if (frame_.size() <= 2) return frame_;
  // A heap sort is a fraction of std::sort's code, and as fast on a few labels.
  const auto before = [](LabelScore a, LabelScore b) { return isLikelier(a, b); };
  std::make_heap(frame_.begin(), frame_.end(), before);
  std::sort_heap(frame_.begin(), frame_.end(), before);
  return frame_;
}

}  // namespace beamkit
