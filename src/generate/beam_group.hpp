#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "generate/beam.hpp"
#include "generate/finished_pool.hpp"
#include "generate/job.hpp"
#include "generate/ranker.hpp"
#include "generate/way_out.hpp"

namespace beamkit {

// One beam search: all of a prompt's beams, or one group of them in a diverse search.
class BeamGroup {
 public:
  BeamGroup(const GenerateJob& job, GenerationTree& tree, std::unique_ptr<Ranker> ranker, std::uint32_t promptRow);

  void beginStep();
  // Takes `row` if it belongs to the next beam.
  void offerRow(std::uint32_t rowNumber, EditedRow& row);
  bool awaitsRow() const { return expanded_ < beams_.size(); }
  // Finishes and extends the chosen candidates, and appends the beams that go on to `nextRows`.
  void endStep(std::vector<Extension>& nextRows);

  // Between steps: moves each beam to its row's place in `newRows`, or finishes it as it stands if that is noToken.
  void stop(std::span<const Token> newRows);

  // Empty once the search has stopped.
  std::span<Beam> beams() { return beams_; }
  FinishedPool& pool() { return pool_; }

 private:
  NodeId extend(const Candidate& candidate);
  void finish(const Candidate& candidate, bool hurried);
  bool takeWayOut();
  double scoreOf(double sum, std::size_t length) const;
  bool canImprove() const;

  const GenerateJob* job_;
  GenerationTree* tree_;
  std::size_t width_;
  std::unique_ptr<Ranker> ranker_;
  std::optional<WayOut> wayOut_;
  FinishedPool pool_;
  std::vector<Beam> beams_;
  std::vector<Beam> nextBeams_;
  std::uint32_t expanded_ = 0;
  std::vector<Candidate> running_;
};

}  // namespace beamkit
