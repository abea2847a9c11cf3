#include "ctc/frame_reader.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace beamkit {

void FrameReader::validate(std::span<const float> values, std::size_t rowNumber) {
  row_.read(values, rowNumber);
  if (row_.maximum() < row_.rawFloor(impossible)) {
    fail(ErrorCode::noHypothesis, "No label is possible at row ", rowNumber,
         "; if it is padding, cut it off with splitBatch");
  }
}

[[gnu::noinline]] void FrameReader::read(std::span<const float> values, std::size_t rowNumber) {
  validate(values, rowNumber);
  best_ = row_.bestLogProb();
  for (std::size_t index = 0; index < mergedLogProbs_.size(); ++index) {
    const double sum = row_.logProbOfAny(alphabet_.merged()[index]);
    mergedLogProbs_[index] = sum;
    best_ = std::max(best_, sum);
  }
}

double FrameReader::logProb(Token label) {
  const std::int32_t index = alphabet_.mergedIndex(label);
  return index < 0 ? row_.logProb(label) : mergedLogProbs_[index];
}

Frame FrameReader::likely(double threshold) { return collect(best_ - threshold); }

Frame FrameReader::wide() {
  constexpr std::size_t count = 32;
  const double floor = row_.best(count).back().logProb;
  collect(floor);
  frame_.resize(std::min(frame_.size(), count));
  const Token blank = alphabet_.blank();
  const bool hasBlank =
      std::any_of(frame_.begin(), frame_.end(), [=](LabelScore score) { return score.label == blank; });
  if (!hasBlank && logProb(blank) != impossible) frame_.push_back({blank, logProb(blank)});
  return frame_;
}

Frame FrameReader::collect(double floor) {
  frame_.clear();
  const auto add = [&](Token label, double logProb) {
    if (logProb >= floor && logProb != impossible) frame_.push_back({label, logProb});
  };
  for (std::size_t index = 0; index < mergedLogProbs_.size(); ++index) {
    add(alphabet_.merged()[index].front(), mergedLogProbs_[index]);
  }
  const float rawFloor = row_.rawFloor(floor);
  row_.scan(rawFloor, [&](Token column) {
    if (alphabet_.mergedIndex(column) < 0) add(column, row_.logProb(column));
    return rawFloor;
  });
  if (frame_.size() == 1) return frame_;
  // A heap sort is a fraction of std::sort's code, and as fast on a few labels.
  const auto before = [](LabelScore a, LabelScore b) {
    return a.logProb != b.logProb ? a.logProb > b.logProb : a.label < b.label;
  };
  std::make_heap(frame_.begin(), frame_.end(), before);
  std::sort_heap(frame_.begin(), frame_.end(), before);
  return frame_;
}

}  // namespace beamkit
