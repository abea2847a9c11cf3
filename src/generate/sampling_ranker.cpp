#include "generate/sampling_ranker.hpp"

#include <bit>
#include <cmath>
#include <numbers>

#include "base/hash.hpp"

namespace beamkit {
namespace {

// Exponentially distributed. Gumbel noise is minus its log.
double waitOf(std::uint64_t bits) { return -std::log1p(-(static_cast<double>(bits >> 12) + 0.5) * 0x1p-52); }

// At least -log(waitOf(bits)), without a logarithm.
double noiseBound(std::uint64_t bits) { return (std::countl_zero(bits) + 2) * std::numbers::ln2; }

// Shifts a child's perturbed sum so that the best child's equals its parent's (the paper's appendix B.3).
double truncate(double perturbed, double bestChild, double parent) {
  if (perturbed == bestChild) return parent;
  const double gap = parent - perturbed + std::log(-std::expm1(perturbed - bestChild));
  return parent - std::max(gap, 0.0) - std::log1p(std::exp(-std::abs(gap)));
}

}  // namespace

void SamplingRanker::expand(std::uint32_t index, const Beam& beam, EditedRow& row) {
  if (beam.rank < lowestKept()) return;
  focus(index, beam, row);
  ScoreRow& shaped = distribution_.shape(row.everyValue());
  if (shaped.maximum() == impossible) return;

  const std::uint64_t beamSeed = hashWith(seed_, index);
  children_.reset(width() + ending().eos->tokens().size());
  for (std::size_t block = 0; block < blockCount(shaped.size()); ++block)
    perturbBlock(shaped, block, hashWith(beamSeed, block));

  const std::span<const Candidate> children = children_.sorted();
  for (const Candidate& child : children) {
    Candidate candidate = candidateOf(child.token, child.logProb);
    candidate.score = truncate(beam.sum + child.score, beam.sum + children.front().score, beam.rank);
    keep(candidate);
  }
}

// The shortest wait of a block is drawn first, which rules out most blocks. It belongs to a random token, and because
// such waits have no memory, each other token's is that plus a fresh one.
void SamplingRanker::perturbBlock(ScoreRow& row, std::size_t block, std::uint64_t seed) {
  constexpr double logBlockSize = std::countr_zero(blockSize) * std::numbers::ln2;
  const double best = row.bestLogProbIn(block);
  if (best + logBlockSize + noiseBound(seed) < children_.floor()) return;
  const double shortest = waitOf(seed) / blockSize;
  const double largestNoise = -std::log(shortest);
  const std::size_t first = block * blockSize;
  const std::size_t luckiest = first + hashWith(seed, UINT32_MAX) % blockSize;
  for (std::size_t token = first; token < std::min(first + blockSize, row.size()); ++token) {
    const double value = row.logProb(static_cast<Token>(token));
    if (value + largestNoise < children_.floor()) continue;
    const double noise = token == luckiest ? largestNoise : -std::log(shortest + waitOf(hashWith(seed, token)));
    children_.offer({.score = value + noise, .logProb = value, .token = static_cast<Token>(token)});
  }
}

void SamplingRanker::advance(std::span<const Candidate> /*running*/) { seed_ = hashWith(seed_, UINT32_MAX); }

}  // namespace beamkit
