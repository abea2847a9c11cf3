#include "generate/sampling_distribution.hpp"

#include <algorithm>
#include <cmath>

namespace beamkit {

// The cuts come in transformers' order: top-k, top-p, min-p.
std::span<const Candidate> SamplingDistribution::survivors(EditedRow& row) {
  if (options_.topK > 0) {
    takeTopK(row);
    normalize(options_.temperature);
  } else if (options_.topP < 1) {
    takeNucleus(row.asLogits(options_.temperature));
  } else {
    takeBest(row, 1, impossible);
    if (!tokens_.empty())
      takeBest(row, row.model().size(), tokens_[0].logProb + options_.temperature * std::log(options_.minP));
    normalize(options_.temperature);
  }
  const std::size_t before = tokens_.size();
  if (options_.topP < 1) tokens_ = tokens_.first(std::min(nucleusSize(), before));
  while (tokens_.size() > 1 && options_.minP > 0 &&
         tokens_.back().logProb < tokens_[0].logProb + std::log(options_.minP)) {
    tokens_ = tokens_.first(tokens_.size() - 1);
  }
  if (tokens_.size() < before || options_.topP < 1) normalize(1);
  return tokens_;
}

bool SamplingDistribution::offer(Token token, double value) {
  best_.offer({.score = value, .logProb = value, .token = token});
  return true;
}

void SamplingDistribution::takeBest(EditedRow& row, std::size_t count, double lowest) {
  best_.reset(count);
  lowest_ = lowest;
  row.offerBest(count, *this);
  tokens_ = best_.sorted();
}

// Tokens that tie with the k-th stay, as in transformers.
void SamplingDistribution::takeTopK(EditedRow& row) {
  const std::size_t k = std::min(options_.topK, row.model().size());
  takeBest(row, k + 1, impossible);
  if (tokens_.size() <= k) return;
  if (tokens_[k].score == tokens_[k - 1].score) return takeBest(row, row.model().size(), tokens_[k].score);
  tokens_ = tokens_.first(k);
}

// Takes ever more of the best tokens, until they hold the nucleus.
void SamplingDistribution::takeNucleus(ScoreRow& row) {
  for (std::size_t count = 16;; count *= 8) {
    const std::span<const Candidate> best = row.best(std::min(count, row.size()));
    nucleus_.assign(best.begin(), best.end());
    tokens_ = nucleus_;
    if (best.size() < count || nucleusSize() <= best.size()) return;
  }
}

std::size_t SamplingDistribution::nucleusSize() const {
  double mass = 0;
  std::size_t size = 0;
  for (const Candidate& token : tokens_) {
    ++size;
    mass += std::exp(token.logProb);
    if (mass >= options_.topP) return size;
  }
  return size + 1;
}

void SamplingDistribution::normalize(double temperature) {
  if (tokens_.empty()) return;
  const double best = tokens_[0].logProb;
  double total = 0;
  for (Candidate& token : tokens_) total += std::exp(token.logProb = (token.logProb - best) / temperature);
  const double logTotal = std::log(total);
  for (Candidate& token : tokens_) token.logProb -= logTotal;
}

}  // namespace beamkit
