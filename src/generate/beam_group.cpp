#include "generate/beam_group.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace beamkit {

BeamGroup::BeamGroup(const GenerateOptions& options, std::unique_ptr<Ranker> ranker, std::uint32_t promptRow)
    : options_(&options),
      width_(options.beamWidth / options.groups),
      ranker_(std::move(ranker)),
      pool_(static_cast<std::size_t>(std::lround(static_cast<double>(width_) * options.patience))),
      beams_{{.row = promptRow}} {}

void BeamGroup::beginStep(Ending ending) {
  ending_ = ending;
  expanded_ = 0;
  ranker_->beginStep(ending);
}

void BeamGroup::offerRow(std::uint32_t rowNumber, EditedRow& row) {
  if (!awaitsRow() || beams_[expanded_].row != rowNumber) return;
  ranker_->expand(expanded_, beams_[expanded_], row);
  // Ranking now lets the next group see this one's choices.
  if (++expanded_ == beams_.size()) ranked_ = ranker_->rank();
}

void BeamGroup::endStep(std::size_t length, GenerationTree& tree, std::vector<Extension>& nextRows) {
  if (beams_.empty()) return;
  const auto extend = [&](const Candidate& candidate) {
    const Beam& parent = beams_[candidate.parent];
    return tree.extend(parent.node, {candidate.token, parent.row, candidate.logProb});
  };

  running_.clear();
  forEachChosen(ranked_, width_, ending_, [&](const Candidate& candidate, bool ends) {
    if (ends) {
      const double score = scoreOf(candidate.sum, length);
      pool_.add({extend(candidate), score, options_->samples ? candidate.score : score});
    } else if (ranker_->rivalOf(candidate) - candidate.score <= options_->beamThreshold) {
      running_.push_back(candidate);
    }
  });
  pool_.settle();
  if (!running_.empty() && pool_.full() && !canImprove(length)) running_.clear();

  nextBeams_.clear();
  for (const Candidate& candidate : running_) {
    nextBeams_.push_back(
        {extend(candidate), static_cast<std::uint32_t>(nextRows.size()), candidate.sum, candidate.score});
    nextRows.push_back({beams_[candidate.parent].row, candidate.token});
  }
  beams_.swap(nextBeams_);
  ranker_->advance(running_);
}

double BeamGroup::scoreOf(double sum, std::size_t length) const {
  // std::pow would add 5 kB to every user's download.
  const double penalty = options_->lengthPenalty;
  const auto tokens = static_cast<double>(length);
  return sum / (penalty == 1 ? tokens : std::exp(penalty * std::log(tokens)));
}

// Whether a running beam may still beat the worst of a full pool.
bool BeamGroup::canImprove(std::size_t length) const {
  if (options_->samples) return running_.front().score > pool_.worstRank();
  if (options_->stopping == Stopping::early) return false;
  double bestSum = impossible;
  for (const Candidate& candidate : running_) bestSum = std::max(bestSum, candidate.sum);
  const bool longestIsBest = options_->stopping == Stopping::never && options_->lengthPenalty > 0;
  return scoreOf(bestSum, longestIsBest ? options_->maxTokens : length) > pool_.worstRank();
}

}  // namespace beamkit
