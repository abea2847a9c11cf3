#pragma once

#include <cstddef>
#include <cstdint>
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
  Result tune() const;

 private:
  // A text as errors are counted in it.
  struct Units {
    // A hash of each word, and of each character of a script without spaces.
    std::vector<Token> words;
    std::vector<Token> characters;
  };
  struct Sample {
    Units truth;
    // For each frame: its likely labels, its wide ones, and one score for all the rest.
    std::vector<LabelScore> scores;
    std::vector<std::uint32_t> ends{0};
  };
  // Word errors in the high half. Character errors in the low half break ties, and show the way across a plateau.
  using Errors = std::uint64_t;
  struct Trial {
    LmWeights weights;
    Errors errors = UINT64_MAX;
  };
  class Replay;

  void addWord(Units& units, std::string_view word) const;
  Errors errorsOf(const Sample& sample, const CtcOptions& options) const;
  bool improve(Trial& best, LmWeights weights) const;
  void descend(Trial& trial) const;

  const Language& language_;
  CtcOptions options_;
  std::vector<Sample> samples_;
  std::size_t words_ = 0;
};

}  // namespace beamkit
