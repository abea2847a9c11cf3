#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/block_maxima.hpp"
#include "base/top_k.hpp"
#include "base/types.hpp"

namespace beamkit {

enum class ScoreKind : std::uint8_t { probs, logProbs, logits, scores };

// One row of scores seen as log-probabilities: the kernel under every search. Reading a row costs one pass. After
// that, only the blocks that can hold a wanted token are looked into, and logits are normalised only if asked for.
class ScoreRow {
 public:
  // `subject` names the input in errors.
  explicit ScoreRow(ScoreKind kind, const char* subject = "scores") : kind_(kind), subject_(subject) {}

  // Validates a row that is not empty, and keeps a view of it.
  void read(std::span<const float> values, std::size_t rowNumber);

  std::size_t size() const { return values_.size(); }
  float raw(Token token) const { return values_[token]; }
  float maximum() const { return maximum_; }

  double logProb(Token token) { return logProbOf(values_[token]); }
  double logProbOfAny(std::span<const Token> tokens);
  double bestLogProb() { return logProbOf(maximum_); }
  double bestLogProbIn(std::size_t block) { return logProbOf(maxima_[block]); }
  // At least bestLogProb(), for a fraction of the cost of normalising.
  double ceiling() { return kind_ == ScoreKind::logits ? -std::log(sumOfMaxima()) : bestLogProb(); }
  // What is subtracted from a logit to make it a log-probability.
  double normalizer() { return maximum_ + logSum(); }

  // A raw value that no possible token with at least this log-probability is below.
  float rawFloor(double logProb);

  // The same but perhaps lower, for a fraction of the cost of normalising.
  float rawFloorByCeiling(double logProb);

  // The best `count` possible tokens, best first, scored by their log-probabilities. Tokens below `floor`
  // may be left out. Valid until the next call.
  std::span<const Candidate> best(std::size_t count, double floor = impossible);

  // Calls `visit(token)`, in rising order of tokens, wherever the raw value reaches `floor`. Each call returns the
  // floor from there on.
  template <class Visit>
  void scan(float floor, Visit visit) const {
    for (std::size_t block = nextBlock(0, floor); block < maxima_.size(); block = nextBlock(block + 1, floor)) {
      scanBlock(block, floor, [&](Token token) {
        if (values_[token] >= floor) floor = visit(token);
      });
    }
  }

  template <class Visit>
  void scanBlock(std::size_t block, float floor, Visit visit) const {
    for (std::uint64_t reaching = tokensReaching(block, floor); reaching != 0; reaching &= reaching - 1) {
      visit(static_cast<Token>(block * blockSize + std::countr_zero(reaching)));
    }
  }

  // For logits: whether `accepts(token, ceiling)` holds for any token whose own ceiling reaches `floor`.
  template <class Accepts>
  bool anyByCeiling(double floor, Accepts accepts) {
    const float raw = rawFloorByCeiling(floor);
    bool found = false;
    scan(raw, [&](Token token) {
      found = accepts(token, values_[token] - static_cast<double>(maximum_) + ceiling());
      return found ? std::numeric_limits<float>::infinity() : raw;
    });
    return found;
  }

  // Writes every token's log-probability. `out` may be the row itself.
  template <class Real>
  void writeLogProbs(Real* out);

 private:
  double logProbOf(double value) {
    if (kind_ == ScoreKind::probs) return std::log(value);
    return kind_ == ScoreKind::logits && value != impossible ? value - maximum_ - logSum() : value;
  }

  double logSum() {
    if (logSum_ < 0) computeLogSum();
    return logSum_;
  }

  float clampedFloor(double raw) const;
  double sumOfMaxima();
  void computeLogSum();
  void rejectInvalidValue(std::size_t rowNumber) const;
  std::size_t nextBlock(std::size_t first, float floor) const;
  std::uint64_t tokensReaching(std::size_t block, float floor) const;
  float raiseByBlocks(std::size_t count, float floor);

  ScoreKind kind_;
  const char* subject_;
  std::span<const float> values_;
  std::vector<float> maxima_;
  float maximum_ = 0;
  // Of exp(value - maximum), over the block maxima and over the row. Negative until computed.
  double sumOfMaxima_ = -1;
  double logSum_ = -1;
  TopK best_;
};

}  // namespace beamkit
