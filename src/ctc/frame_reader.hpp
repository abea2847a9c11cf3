#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/score_row.hpp"
#include "ctc/alphabet.hpp"

namespace beamkit {

struct LabelScore {
  Token label;
  double logProb;
};

// Some of a frame's possible labels, best first; never empty.
using Frame = std::span<const LabelScore>;

// The current frame. Each Frame is valid until the next call.
class FrameSource {
 public:
  virtual ~FrameSource() = default;
  // The labels within `threshold` of the best.
  virtual Frame likely(double threshold) = 0;
  // The blank and the best few, for when a lexicon rules out every likely label.
  virtual Frame wide() = 0;
};

// Turns a row of scores into the log-probabilities of labels.
class FrameReader final : public FrameSource {
 public:
  FrameReader(const Alphabet& alphabet, ScoreKind kind)
      : alphabet_(alphabet), row_(kind), mergedLogProbs_(alphabet.merged().size()) {}

  // Fails if the row is invalid or nothing in it is possible.
  void validate(std::span<const float> values, std::size_t rowNumber);
  void read(std::span<const float> values, std::size_t rowNumber);

  double logProb(Token label);
  Frame likely(double threshold) override;
  Frame wide() override;

 private:
  Frame collect(double floor);

  const Alphabet& alphabet_;
  ScoreRow row_;
  std::vector<double> mergedLogProbs_;
  double best_ = impossible;
  std::vector<LabelScore> frame_;
};

}  // namespace beamkit
