#include "generate/beam_group.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace beamkit {

BeamGroup::BeamGroup(const GenerateJob& job, GenerationTree& tree, std::unique_ptr<Ranker> ranker,
                     std::uint32_t promptRow)
    : job_(&job),
      tree_(&tree),
      width_(job.options.beamWidth / job.options.groups),
      ranker_(std::move(ranker)),
      pool_(static_cast<std::size_t>(std::lround(static_cast<double>(width_) * job.options.patience))),
      beams_{{.row = promptRow}} {
  if (job.grammar) wayOut_.emplace(*job.grammar);
}

void BeamGroup::beginStep() {
  expanded_ = 0;
  ranker_->beginStep(beams_);
  if (wayOut_) wayOut_->beginStep();
}

void BeamGroup::offerRow(std::uint32_t rowNumber, EditedRow& row) {
  if (!awaitsRow() || beams_[expanded_].row != rowNumber) return;
  ranker_->expand(expanded_, row);
  if (wayOut_) wayOut_->consider(expanded_, beams_[expanded_], row);
  // Ranking now lets the next group see this one's choices.
  if (++expanded_ == beams_.size()) ranker_->rank();
}

void BeamGroup::endStep(std::vector<Extension>& nextRows) {
  if (beams_.empty()) return;
  const double threshold = job_->options.beamThreshold;
  running_.clear();
  ranker_->forEachChosen([&](const Candidate& candidate, bool ends) {
    if (ends) {
      finish(candidate, false);
    } else if (std::isinf(threshold) || ranker_->rivalOf(candidate) - candidate.score <= threshold) {
      running_.push_back(candidate);
    }
  });
  const bool lastIsHurried = takeWayOut();
  pool_.settle();
  if (!running_.empty() && !canImprove()) running_.clear();

  nextBeams_.clear();
  for (const Candidate& candidate : running_) {
    const Beam& parent = beams_[candidate.parent];
    const bool hurried = parent.hurried || (lastIsHurried && &candidate == &running_.back());
    nextBeams_.push_back(
        {extend(candidate), static_cast<std::uint32_t>(nextRows.size()), candidate.sum, candidate.score, hurried});
    nextRows.push_back({parent.row, candidate.token, static_cast<float>(candidate.logProb)});
  }
  ranker_->advance(running_);
  beams_.swap(nextBeams_);
}

NodeId BeamGroup::extend(const Candidate& candidate) {
  const Beam& parent = beams_[candidate.parent];
  if (candidate.token == noToken) return parent.node;
  return tree_->extend(parent.node, {candidate.token, parent.row, candidate.logProb});
}

// With noToken, the beam finishes as it stands.
void BeamGroup::finish(const Candidate& candidate, bool hurried) {
  const Beam& parent = beams_[candidate.parent];
  const NodeId node = extend(candidate);
  FinishReason reason =
      candidate.token == noToken ? FinishReason::stop : job_->endings.reason(parent.row, candidate.token);
  if (reason == FinishReason::eos && (hurried || parent.hurried)) reason = FinishReason::length;
  const double score = scoreOf(candidate.sum, std::max<std::size_t>(tree_->length(node), 1));
  Finished finished{node, reason, score, job_->options.samples ? candidate.score : score};
  if (job_->grammar) {
    finished.key = job_->grammar->keyOf(tokensOf(*tree_, node));
  } else if (job_->text) {
    finished.key = job_->text->keyAfter(parent.row, candidate.token);
  }
  pool_.add(finished);
}

// If no running candidate is sure to finish its grammar, the worst gives way to one that is. Returns whether that one
// is now the last of them.
bool BeamGroup::takeWayOut() {
  if (!wayOut_ || !wayOut_->best() || running_.empty()) return false;
  const auto hasTime = [&](const Candidate& candidate) {
    return job_->grammar->hasTimeAfter(beams_[candidate.parent].row, candidate.token);
  };
  if (std::any_of(running_.begin(), running_.end(), hasTime)) return false;

  Candidate wayOut = *wayOut_->best();
  wayOut.score = std::min(wayOut.score, running_.back().score);
  if (job_->endings.ends(beams_[wayOut.parent].row, wayOut.token)) {
    // If it was chosen anyway, that result has the same text and stays ahead.
    finish(wayOut, true);
    if (width_ == 1) running_.clear();
    return false;
  }
  if (running_.size() == width_) running_.pop_back();
  running_.push_back(wayOut);
  return true;
}

void BeamGroup::stop(std::span<const Token> newRows) {
  running_.clear();
  nextBeams_.clear();
  for (std::uint32_t index = 0; index < beams_.size(); ++index) {
    const Beam& beam = beams_[index];
    Candidate candidate{beam.rank, beam.sum, 0, index, noToken};
    if (newRows[beam.row] == noToken) {
      for (const auto& rule : job_->rules) candidate.sum -= rule->credit(beam.row);
      finish(candidate, false);
    } else {
      running_.push_back(candidate);
      nextBeams_.emplace_back(beam).row = newRows[beam.row];
    }
  }
  pool_.settle();
  ranker_->advance(running_);
  beams_.swap(nextBeams_);
}

double BeamGroup::scoreOf(double sum, std::size_t length) const {
  // std::pow would add 5 kB to every user's download.
  const double penalty = job_->options.lengthPenalty;
  const auto tokens = static_cast<double>(length);
  return sum / (penalty == 1 ? tokens : std::exp(penalty * std::log(tokens)));
}

// Whether a running beam may still change the results.
bool BeamGroup::canImprove() const {
  const GenerateOptions& options = job_->options;
  double bestSum = impossible;
  for (const Candidate& candidate : running_) bestSum = std::max(bestSum, candidate.sum);

  // A grammar may have too few texts to fill the pool. Without a length penalty, this stop is exact.
  const std::span<const Finished> results = pool_.best(options.nBest);
  const bool isExact = job_->grammar && job_->sumsOnlyFall && options.lengthPenalty == 0 && !options.samples;
  if (isExact && results.size() == options.nBest && bestSum <= results.back().rank) return false;

  // A loop's score says nothing: any hypothesis that ends otherwise beats it.
  const std::span<const Finished> pool = pool_.best(SIZE_MAX);
  const auto last =
      std::find_if(pool.rbegin(), pool.rend(), [](const Finished& one) { return one.reason != FinishReason::loop; });
  if (!pool_.full() || last == pool.rend()) return true;
  const double worst = last->rank;
  if (options.samples) return running_.front().score > worst;
  if (options.stopping == Stopping::early) return false;
  const bool longestIsBest = options.stopping == Stopping::never && options.lengthPenalty > 0;
  return scoreOf(bestSum, options.maxTokens - (longestIsBest ? 0 : job_->endings.stepsLeft)) > worst;
}

}  // namespace beamkit
