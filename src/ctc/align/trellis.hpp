#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "ctc/align/band.hpp"
#include "ctc/align/graph.hpp"

namespace beamkit {

// The log-probability of reaching each state, in the frame before and in this one.
class Columns {
 public:
  explicit Columns(std::size_t states) : before(states, impossible), now(states, impossible) { now[0] = 0; }

  // Starts a frame in which the states below `first` are impossible.
  void advance(std::uint32_t first);

  std::vector<double> before;
  std::vector<double> now;

 private:
  std::uint32_t firstBefore_ = 0;
  std::uint32_t firstNow_ = 0;
};

// What a path pays, in natural logs, where the text and the frames differ. -impossible forbids it.
struct Leniency {
  // To start on a filler where the text gives no sign of one.
  double fillerCost = -impossible;
  // To jump over words, from one filler to a later one.
  double skipCost = -impossible;
};

// The Viterbi algorithm, which finds the likeliest state for each frame.
class BestAlignment {
 public:
  BestAlignment(const AlignmentGraph& graph, const Band& band, Leniency leniency);

  // `logProbs` is by label, and has those of the frame's window.
  void step(std::span<const double> logProbs, double fillerLogProb);
  // None if the text cannot be aligned.
  std::optional<std::vector<std::uint32_t>> path() const;

 private:
  const AlignmentGraph& graph_;
  const Band& band_;
  Leniency leniency_;
  Columns columns_;
  // For each cell of the band: the source that the best path came from, and two flags.
  std::vector<std::uint16_t> choices_;
  std::size_t cells_ = 0;
  std::size_t frame_ = 0;
};

// The forward algorithm, which adds up the text's alignments. Fillers play no part.
class AlignmentSum {
 public:
  explicit AlignmentSum(const AlignmentGraph& graph) : graph_(graph), columns_(graph.states.size()) {}

  void step(Window window, std::span<const double> logProbs);
  double logProb() const;

 private:
  const AlignmentGraph& graph_;
  Columns columns_;
};

}  // namespace beamkit
