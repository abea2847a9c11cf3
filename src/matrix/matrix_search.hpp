#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/hypothesis_tree.hpp"
#include "base/score_row.hpp"
#include "base/top_k.hpp"
#include "matrix/chain.hpp"

namespace beamkit {

struct MatrixOptions {
  ScoreKind input = ScoreKind::probs;
  std::size_t steps = 0;
  std::size_t vocabSize = 0;
  // 1 is greedy search.
  std::size_t beamWidth = 1;
  std::size_t nBest = 1;
  Selection selection = Selection::automatic;
  // Find the globally best `nBest`, whatever the beam width.
  bool exact = false;
};

// Greedy, beam and exact search over precomputed scores, given one row at a time.
class MatrixSearch {
 public:
  struct Step {
    Token token;
    double logProb;
  };
  struct Beam {
    NodeId node;
    double sum;
  };

  MatrixSearch(const MatrixOptions& options, Chain chain);

  void push(std::span<const float> values);
  // The best hypotheses, best first, once every row has been pushed.
  std::span<const Beam> finish();
  const HypothesisTree<Step>& tree() const { return tree_; }

 private:
  bool linked() const { return !chain_.transitions.empty(); }
  bool hasEdgeScores() const;
  double edgeScore(std::size_t token) const;
  double tokenFloor();
  Token soleContender();
  void extendAll(Token token);
  std::span<const Candidate> bestTokensAtEdge();
  void offerIndependent(std::span<const Candidate> tokens);
  void offerEveryPair(const double* logProbs, const double* completions);
  void advance(bool lookedAhead);
  void endStep();

  MatrixOptions options_;
  Chain chain_;
  std::size_t width_;
  ScoreRow row_;
  TopK candidates_;
  TopK edgeTokens_;
  HypothesisTree<Step> tree_;
  std::vector<Beam> beams_{{rootNode, 0}};
  std::vector<Beam> nextBeams_;
  // The current row's log-probabilities; for an exact search, every row's.
  std::vector<double> logProbs_;
  std::size_t rowsRead_ = 0;
  std::size_t step_ = 0;
};

}  // namespace beamkit
