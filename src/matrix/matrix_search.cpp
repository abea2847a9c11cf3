#include "matrix/matrix_search.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "matrix/viterbi.hpp"

namespace beamkit {

MatrixSearch::MatrixSearch(const MatrixOptions& options, Chain chain)
    : options_(options),
      chain_(std::move(chain)),
      // Without transitions, or with exact look-ahead, nothing outside the best `nBest` can come back.
      width_(linked() && !options.exact ? options.beamWidth : options.nBest),
      row_(options.input) {
  options_.exact = options.exact && linked();
  if (!options_.exact) return;
  // Asking for too much fails; asking for a product that has wrapped around would not.
  logProbs_.resize(std::min<std::uint64_t>(std::uint64_t{options.steps} * options.vocabSize, SIZE_MAX));
}

[[gnu::noinline]] void MatrixSearch::push(std::span<const float> values) {
  const std::size_t rowNumber = rowsRead_++;
  row_.read(values, rowNumber);
  if (options_.exact) return row_.writeLogProbs(&logProbs_[rowNumber * values.size()]);
  // With no beam left, the other rows are still read, because a fault in them is the better error.
  if (beams_.empty()) return;
  if (const Token token = soleContender(); token != noToken) return extendAll(token);
  candidates_.reset(width_, options_.selection);
  if (linked()) {
    logProbs_.resize(values.size());
    row_.writeLogProbs(logProbs_.data());
    offerEveryPair(logProbs_.data(), nullptr);
  } else {
    offerIndependent(hasEdgeScores() ? bestTokensAtEdge() : row_.best(width_, tokenFloor()));
  }
  advance(false);
}

std::span<const MatrixSearch::Beam> MatrixSearch::finish() {
  if (options_.exact && options_.steps > 0) {
    // List Viterbi: a beam that knows each prefix's best completion keeps exactly the prefixes of the n best.
    const std::vector<double> completions = bestCompletions(logProbs_, options_.vocabSize, chain_);
    for (std::size_t start = 0; start < logProbs_.size(); start += options_.vocabSize) {
      candidates_.reset(width_);
      offerEveryPair(&logProbs_[start], &completions[start]);
      advance(true);
    }
    if (beams_.empty()) fail(ErrorCode::noHypothesis, "The scores and transitions leave no possible sequence");
  }
  if (beams_.empty()) {
    fail(ErrorCode::noHypothesis, "No token is possible at row ", step_ - 1,
         linked() ? " after any hypothesis of the beam; exactSearch finds a sequence if there is one" : "");
  }
  return std::span(beams_).first(std::min(options_.nBest, beams_.size()));
}

bool MatrixSearch::hasEdgeScores() const {
  return (step_ == 0 && !chain_.startScores.empty()) || (step_ + 1 == options_.steps && !chain_.endScores.empty());
}

double MatrixSearch::edgeScore(std::size_t token) const {
  const double start = step_ == 0 && !chain_.startScores.empty() ? chain_.startScores[token] : 0;
  return start + (step_ + 1 == options_.steps && !chain_.endScores.empty() ? chain_.endScores[token] : 0);
}

// A full beam followed by the best token is already a full set of candidates, which any other token must reach.
double MatrixSearch::tokenFloor() {
  if (beams_.size() < width_) return impossible;
  return neededToReach(beams_.back().sum + row_.bestLogProb(), beams_.front().sum);
}

// The only token that can be in a candidate, or noToken. The beam's sums draw closer with each step, so in a long
// search most rows have one.
Token MatrixSearch::soleContender() {
  if (linked() || hasEdgeScores() || beams_.size() < width_) return noToken;
  const float floor = row_.rawFloor(tokenFloor());
  Token sole = noToken;
  row_.scan(floor, [&](Token token) {
    sole = sole == noToken ? token : noToken;
    return sole == noToken ? std::numeric_limits<float>::infinity() : floor;
  });
  return sole;
}

void MatrixSearch::extendAll(Token token) {
  const double logProb = row_.logProb(token);
  for (Beam& beam : beams_) beam = {tree_.extend(beam.node, {token, logProb}), beam.sum + logProb};
  endStep();
}

std::span<const Candidate> MatrixSearch::bestTokensAtEdge() {
  edgeTokens_.reset(width_);
  for (Token token = 0; token < static_cast<Token>(row_.size()); ++token) {
    const double logProb = row_.logProb(token);
    edgeTokens_.offer({.score = logProb + edgeScore(token), .logProb = logProb, .token = token});
  }
  return edgeTokens_.sorted();
}

// Beams and tokens are both sorted, so the pair of the i-th and j-th has i × j pairs at least as good.
void MatrixSearch::offerIndependent(std::span<const Candidate> tokens) {
  std::size_t rank = 0;
  for (const Candidate& token : tokens) {
    const std::size_t parents = std::min(beams_.size(), width_ / ++rank);
    for (std::uint32_t parent = 0; parent < parents; ++parent) {
      const double sum = beams_[parent].sum + token.score;
      if (sum < candidates_.floor()) break;
      candidates_.offer({sum, sum, token.logProb, parent, token.token});
    }
  }
}

void MatrixSearch::offerEveryPair(const double* logProbs, const double* completions) {
  const std::size_t vocabSize = options_.vocabSize;
  const bool atEdge = hasEdgeScores();
  for (std::uint32_t parent = 0; parent < beams_.size(); ++parent) {
    const Beam beam = beams_[parent];
    const double* transitions = step_ > 0 ? &chain_.transitions[tree_.step(beam.node).token * vocabSize] : nullptr;
    for (std::size_t token = 0; token < vocabSize; ++token) {
      double sum = beam.sum + logProbs[token];
      if (transitions) sum += transitions[token];
      if (atEdge) sum += edgeScore(token);
      const double score = completions ? sum + completions[token] : sum;
      if (score >= candidates_.floor())
        candidates_.offer({score, sum, logProbs[token], parent, static_cast<Token>(token)});
    }
  }
}

void MatrixSearch::advance(bool lookedAhead) {
  const std::span<Candidate> kept = candidates_.sorted();
  if (lookedAhead) {
    // Ties go to the better parent, which is judged by its sum alone.
    for (Candidate& candidate : kept) candidate.score = candidate.sum;
    sortByRank(kept);
  }
  nextBeams_.resize(kept.size());
  std::transform(kept.begin(), kept.end(), nextBeams_.begin(), [&](const Candidate& candidate) {
    return Beam{tree_.extend(beams_[candidate.parent].node, {candidate.token, candidate.logProb}), candidate.sum};
  });
  beams_.swap(nextBeams_);
  endStep();
}

void MatrixSearch::endStep() {
  ++step_;
  tree_.collectGarbage([&](auto visit) {
    for (Beam& beam : beams_) visit(beam.node);
  });
}

}  // namespace beamkit
