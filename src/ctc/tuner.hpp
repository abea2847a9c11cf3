#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ctc/frame_reader.hpp"
#include "ctc/language.hpp"
#include "ctc/options.hpp"

namespace beamkit {

// Finds the weights with the fewest word errors on labelled samples. It keeps only each frame's likely labels, so
// the scores are read once however many weights it tries.
class Tuner {
 public:
  struct Result {
    LmWeights weights;
    double wordErrorRate;
  };

  // The search starts from the options' weights, and leaves them only for fewer errors.
  Tuner(const Language& language, CtcOptions options) : language_(language), options_(std::move(options)) {}

  // The frames that follow are the new sample's.
  void addSample(std::string_view truth);
  void push(FrameReader& frame);
  Result tune();

 private:
  struct Sample {
    std::vector<std::u32string> truth;
    // Each frame's likely labels, then its wide ones, end to end.
    std::vector<LabelScore> scores;
    std::vector<std::uint32_t> ends{0};
  };
  class Replay;

  std::u32string comparable(std::u32string word) const;
  std::size_t errorsOf(const Sample& sample, const CtcOptions& options) const;
  bool tryWeights(const LmWeights& weights);

  const Language& language_;
  CtcOptions options_;
  std::vector<Sample> samples_;
  std::size_t words_ = 0;
  std::size_t fewestErrors_ = SIZE_MAX;
};

}  // namespace beamkit
