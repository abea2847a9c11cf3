#pragma once

#include <memory>
#include <span>
#include <vector>

#include "generate/beam.hpp"
#include "generate/finished_pool.hpp"
#include "generate/options.hpp"
#include "generate/ranker.hpp"

namespace beamkit {

// One beam search: all of a prompt's beams, or one group of them in a diverse search.
class BeamGroup {
 public:
  BeamGroup(const GenerateOptions& options, std::unique_ptr<Ranker> ranker, std::uint32_t promptRow);

  void beginStep(Ending ending);
  // Takes `row` if it belongs to the next beam.
  void offerRow(std::uint32_t rowNumber, EditedRow& row);
  bool awaitsRow() const { return expanded_ < beams_.size(); }
  // Finishes and extends the chosen candidates, and appends the beams that go on to `nextRows`.
  void endStep(std::size_t length, GenerationTree& tree, std::vector<Extension>& nextRows);

  // Empty once the search has stopped.
  std::span<Beam> beams() { return beams_; }
  FinishedPool& pool() { return pool_; }

 private:
  double scoreOf(double sum, std::size_t length) const;
  bool canImprove(std::size_t length) const;

  const GenerateOptions* options_;
  std::size_t width_;
  std::unique_ptr<Ranker> ranker_;
  FinishedPool pool_;
  std::vector<Beam> beams_;
  std::vector<Beam> nextBeams_;
  Ending ending_;
  std::uint32_t expanded_ = 0;
  std::span<const Candidate> ranked_;
  std::vector<Candidate> running_;
};

}  // namespace beamkit
