#pragma once

#include <span>
#include <vector>

#include "base/score_row.hpp"
#include "generate/options.hpp"

namespace beamkit {

// The distribution that sampling draws from: a row after temperature, top-k, top-p and a log-softmax.
class SamplingDistribution {
 public:
  explicit SamplingDistribution(const GenerateOptions& options) : options_(options) {}

  // Reshapes `values` in place, and returns them as a row of logits.
  ScoreRow& shape(std::span<float> values);

 private:
  void applyTemperature(std::span<float> values);
  void keepTopK(std::span<float> values);
  void keepTopP(std::span<float> values);

  const GenerateOptions& options_;
  ScoreRow row_{ScoreKind::logits, "the scores after the rules"};
};

}  // namespace beamkit
