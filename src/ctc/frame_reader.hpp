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

inline bool isLikelier(LabelScore a, LabelScore b) {
  return a.logProb != b.logProb ? a.logProb > b.logProb : a.label < b.label;
}

// Some of a frame's possible labels, best first; never empty.
using Frame = std::span<const LabelScore>;

// The current frame. Each Frame is valid until the next call.
class FrameSource {
 public:
  virtual ~FrameSource() = default;
  // The labels within `threshold` of the best.
  virtual Frame likely(double threshold) = 0;
  // The blank and the best few, for when a lexicon or a grammar rules out the likely ones.
  virtual Frame wide() = 0;
  virtual double logProb(Token label) = 0;
};

// Turns a row of scores into the log-probabilities of labels.
class FrameReader final : public FrameSource {
 public:
  static constexpr std::size_t wideColumns = 32;

  FrameReader(const Alphabet& alphabet, ScoreKind kind)
      : alphabet_(alphabet),
        row_(kind),
        linear_(kind == ScoreKind::probs),
        normalizes_(kind == ScoreKind::logits),
        mergedValues_(alphabet.merged().size()) {}

  // Fails if the row is invalid or nothing in it is possible.
  void validate(std::span<const float> values, std::size_t rowNumber);
  void read(std::span<const float> values, std::size_t rowNumber);

  double logProb(Token label) override;
  Frame likely(double threshold) override;
  Frame wide() override;

 private:
  Frame collect(double floor);
  double logProbOf(double value) const { return linear_ ? std::log(value) : value - shift_ + shiftedLogProb_; }

  const Alphabet& alphabet_;
  ScoreRow row_;
  // Values are compared as they came, so that only the likely ones cost a logarithm.
  bool linear_;
  bool normalizes_;
  std::vector<double> mergedValues_;
  double best_ = 0;
  // For logits, the row's maximum and its log-probability.
  double shift_ = 0;
  double shiftedLogProb_ = 0;
  // The last threshold asked for, and the ratio of probabilities that it stands for.
  double threshold_ = 0;
  double ratio_ = 1;
  std::vector<LabelScore> frame_;
};

}  // namespace beamkit
