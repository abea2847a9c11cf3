#pragma once

#include <span>
#include <vector>

#include "generate/edited_row.hpp"
#include "generate/options.hpp"

namespace beamkit {

// The distribution that sampling draws from, where top-k, top-p or min-p leaves only some of a row's tokens.
class SamplingDistribution : private TokenSink {
 public:
  explicit SamplingDistribution(const GenerateOptions& options) : options_(options) {}

  bool cutsTokens() const { return options_.topK > 0 || options_.topP < 1 || options_.minP > 0; }
  double temperature() const { return options_.temperature; }

  // The tokens that stay, best first, each with its `logProb` after the temperature and a log-softmax.
  std::span<const Candidate> survivors(EditedRow& row);

 private:
  double floor() const override { return std::max(best_.floor(), lowest_); }
  void tighten() override { best_.tighten(); }
  bool offer(Token token, double value) override;

  void takeBest(EditedRow& row, std::size_t count, double lowest);
  void takeTopK(EditedRow& row);
  void takeNucleus(ScoreRow& row);
  void normalize(double temperature);
  // How many of the tokens it takes to reach top-p, or one more than there are.
  std::size_t nucleusSize() const;

  const GenerateOptions& options_;
  TopK best_;
  double lowest_ = impossible;
  std::span<Candidate> tokens_;
  std::vector<Candidate> nucleus_;
};

}  // namespace beamkit
