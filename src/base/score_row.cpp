#include "base/score_row.hpp"

#include <limits>

#include "base/error.hpp"
#include "base/log_add.hpp"
#include "base/simd.hpp"
#include "base/sum_exp.hpp"

namespace beamkit {
namespace {

using FloatLimits = std::numeric_limits<float>;
using simd::lanes;

// Models round, so probabilities and their logs may pass their bounds by this much.
constexpr float rounding = 1e-3F;

// Below this many values, the block maxima save less than it costs to consult them.
constexpr std::size_t shortRow = 512;

float upperBound(ScoreKind kind) {
  if (kind == ScoreKind::probs) return 1 + rounding;
  return kind == ScoreKind::logProbs ? rounding : FloatLimits::max();
}

const char* faultOf(float value, ScoreKind kind) {
  if (std::isnan(value)) return "is NaN";
  if (value == FloatLimits::infinity()) return "is +Infinity, or too large for a float32";
  if (kind == ScoreKind::probs && value < 0) {
    return "is negative, so it is not a probability; set input to 'logits' or 'logProbs' if that is what these are";
  }
  if (value <= upperBound(kind)) return nullptr;
  return kind == ScoreKind::probs
             ? "is above 1, so it is not a probability; set input to 'logits' or 'scores' if that is what these are"
             : "is above 0, so it is not a log-probability; set input to 'probs', 'logits' or 'scores' to say what "
               "these are";
}

// One bit for each of four values.
std::uint64_t reaching(const float* values, simd::Floats floor) { return (simd::load(values) >= floor).mask(); }

// Stands in for nextafter towards +Infinity, which is a slow library call.
float justAbove(float value) {
  if (value == 0) return FloatLimits::denorm_min();
  return std::bit_cast<float>(std::bit_cast<std::int32_t>(value) + (value > 0 ? 1 : -1));
}

}  // namespace

void ScoreRow::read(std::span<const float> values, std::size_t rowNumber) {
  values_ = values;
  maxima_.resize(blockCount(values.size()));
  sumOfMaxima_ = logSum_ = -1;
  const auto summarize = kind_ == ScoreKind::probs ? summarizeProbabilities : summarizeScores;
  RowSummary summary = summarize(values, maxima_.data());
  if (summary.suspect || summary.maximum > upperBound(kind_)) {
    rejectInvalidValue(rowNumber);
    // A false alarm: a probability of -0, or huge scores whose sum overflowed.
    summary = summarizeScores(values, maxima_.data());
  }
  maximum_ = summary.maximum;
}

void ScoreRow::rejectInvalidValue(std::size_t rowNumber) const {
  for (std::size_t token = 0; token < values_.size(); ++token) {
    if (const char* fault = faultOf(values_[token], kind_)) {
      fail(ErrorCode::invalidScores, "In ", subject_, ", row ", rowNumber, ", token ", token, " ", fault);
    }
  }
}

double ScoreRow::sumOfMaxima() {
  if (values_.size() < shortRow || maximum_ == impossible) return 1;
  if (sumOfMaxima_ < 0) sumOfMaxima_ = std::max(sumOfExponentials(maxima_, maximum_), 1.0);
  return sumOfMaxima_;
}

void ScoreRow::computeLogSum() {
  double sum = sumOfMaxima();
  if (maximum_ != impossible) {
    sum = std::max(sum, values_.size() < shortRow ? sumOfExponentials(values_, maximum_)
                                                  : sumOfExponentials(values_, maxima_.data(), maximum_, sum));
  }
  logSum_ = std::log(sum);
}

double ScoreRow::logProbOfAny(std::span<const Token> tokens) {
  // Adding the raw values first leaves one conversion.
  const bool linear = kind_ == ScoreKind::probs;
  double sum = linear ? 0 : impossible;
  for (const Token token : tokens) sum = linear ? sum + values_[token] : logAdd(sum, values_[token]);
  return logProbOf(sum);
}

float ScoreRow::rawFloor(double logProb) {
  if (logProb <= std::numeric_limits<double>::lowest()) return clampedFloor(impossible);
  if (kind_ == ScoreKind::probs) return clampedFloor(std::exp(logProb));
  if (kind_ != ScoreKind::logits) return clampedFloor(logProb);
  return clampedFloor(neededToReach(logProb + logSum(), -static_cast<double>(maximum_)));
}

float ScoreRow::rawFloorByCeiling(double logProb) {
  if (kind_ != ScoreKind::logits || logSum_ >= 0 || maximum_ == impossible) return rawFloor(logProb);
  return clampedFloor(neededToReach(logProb, ceiling() - maximum_));
}

// Rounding to the nearest float cannot pass a float that is at least `raw`.
float ScoreRow::clampedFloor(double raw) const {
  const float lowestPossible = kind_ == ScoreKind::probs ? FloatLimits::denorm_min() : FloatLimits::lowest();
  return static_cast<float>(std::clamp<double>(raw, lowestPossible, FloatLimits::max()));
}

std::size_t ScoreRow::nextBlock(std::size_t first, float floor) const {
  for (; first + lanes <= maxima_.size(); first += lanes) {
    if (const std::uint64_t found = reaching(&maxima_[first], floor)) return first + std::countr_zero(found);
  }
  while (first < maxima_.size() && maxima_[first] < floor) ++first;
  return first;
}

std::uint64_t ScoreRow::tokensReaching(std::size_t block, float floor) const {
  const float* values = &values_[block * blockSize];
  const std::size_t size = std::min(blockSize, values_.size() - block * blockSize);
  std::uint64_t found = 0;
  std::size_t i = 0;
  for (; i + lanes <= size; i += lanes) found |= reaching(values + i, floor) << i;
  for (; i < size; ++i) found |= static_cast<std::uint64_t>(values[i] >= floor) << i;
  return found;
}

// Each block holds a token as good as its maximum, so the best `count` tokens reach the count-th best maximum.
float ScoreRow::raiseByBlocks(std::size_t count, float floor) {
  if (count == 1) return std::max(floor, maximum_);
  if (count > maxima_.size()) return floor;
  best_.reset(count);
  for (std::size_t block = nextBlock(0, floor); block < maxima_.size();) {
    best_.offer({.score = maxima_[block], .token = static_cast<Token>(block)});
    const bool full = best_.floor() >= floor;
    if (full) floor = static_cast<float>(best_.floor());
    block = nextBlock(block + 1, full ? justAbove(floor) : floor);
  }
  return floor;
}

std::span<const Candidate> ScoreRow::best(std::size_t count, double floor) {
  float raw = raiseByBlocks(count, rawFloor(floor));
  best_.reset(count);
  scan(raw, [&](Token token) {
    best_.offer({.score = values_[token], .token = token});
    // Tokens come in order, so a later one that only ties has lost.
    if (best_.floor() >= raw) raw = justAbove(static_cast<float>(best_.floor()));
    return raw;
  });
  const std::span<Candidate> found = best_.sorted();
  for (Candidate& candidate : found) candidate.score = candidate.logProb = logProbOf(candidate.score);
  return found;
}

template <class Real>
[[gnu::noinline]] void ScoreRow::writeLogProbs(Real* out) {
  if (kind_ == ScoreKind::probs) {
    for (const float value : values_) *out++ = static_cast<Real>(std::log(static_cast<double>(value)));
    return;
  }
  const bool normalizes = kind_ == ScoreKind::logits && maximum_ != impossible;
  const auto first = static_cast<Real>(normalizes ? maximum_ : 0);
  const auto second = static_cast<Real>(normalizes ? logSum() : 0);
  simd::transform(values_, out, [=](auto value) { return value - first - second; });
}

template void ScoreRow::writeLogProbs(float* out);
template void ScoreRow::writeLogProbs(double* out);

}  // namespace beamkit
