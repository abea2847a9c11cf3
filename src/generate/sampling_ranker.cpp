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

// The shortest wait of a block is drawn first, which rules out most blocks. It belongs to a random token, and because
// such waits have no memory, each other token's is that plus a fresh one.
class BlockNoise {
 public:
  explicit BlockNoise(std::uint64_t seed) : seed_(seed), shortest_(waitOf(seed) / blockSize) {}

  static double bound(std::uint64_t seed) { return std::countr_zero(blockSize) * std::numbers::ln2 + noiseBound(seed); }
  double largest() const { return -std::log(shortest_); }

  double of(Token token) const {
    const bool luckiest = token % blockSize == hashWith(seed_, UINT32_MAX) % blockSize;
    return luckiest ? largest() : -std::log(shortest_ + waitOf(hashWith(seed_, token)));
  }

 private:
  std::uint64_t seed_;
  double shortest_;
};

}  // namespace

void SamplingRanker::expand(std::uint32_t index, EditedRow& row) {
  const Beam& parent = beam(index);
  if (parent.rank < lowestKept()) return;
  focus(parent_ = index, row);
  children_.reset(width());
  ended_.clear();
  const std::uint64_t seed = hashWith(seed_, index);
  if (distribution_.cutsTokens()) {
    for (const Candidate& token : distribution_.survivors(row)) {
      const std::uint64_t bits = hashWith(seed, token.token);
      if (token.logProb + noiseBound(bits) >= children_.floor())
        addChild(token.token, token.logProb, -std::log(waitOf(bits)));
    }
  } else {
    perturbRow(row.asLogits(distribution_.temperature()), seed);
  }

  const std::span<const Candidate> running = children_.unsorted();
  std::vector<Candidate>& children = ended_;
  children.insert(children.end(), running.begin(), running.end());
  double best = impossible;
  for (const Candidate& child : children) best = std::max(best, child.score);
  for (const Candidate& child : children) {
    Candidate candidate = candidateOf(child.token, child.logProb);
    candidate.score = truncate(parent.sum + child.score, parent.sum + best, parent.rank);
    keep(candidate);
  }
}

void SamplingRanker::addChild(Token token, double logProb, double noise) {
  const Candidate child{.score = logProb + noise, .logProb = logProb, .parent = parent_, .token = token};
  if (child.score < children_.floor()) return;
  endsEarly(child) ? ended_.push_back(child) : children_.offer(child);
}

void SamplingRanker::perturbRow(ScoreRow& row, std::uint64_t seed) {
  // The likeliest tokens go first, and set a floor that few blocks can reach.
  perturbed_.clear();
  for (const Candidate& likely : row.best(width() + 1)) {
    perturbed_.insert(likely.token);
    addChild(likely.token, likely.logProb, BlockNoise(hashWith(seed, likely.token / blockSize)).of(likely.token));
  }
  for (std::size_t block = 0; block < blockCount(row.size()); ++block) {
    const std::uint64_t blockSeed = hashWith(seed, block);
    if (row.bestLogProbIn(block) + BlockNoise::bound(blockSeed) < children_.floor()) continue;
    const BlockNoise noise(blockSeed);
    row.scanBlock(block, row.rawFloor(children_.floor() - noise.largest()), [&](Token token) {
      if (!perturbed_.contains(token)) addChild(token, row.logProb(token), noise.of(token));
    });
  }
}

void SamplingRanker::advance(std::span<const Candidate> /*running*/) { seed_ = hashWith(seed_, UINT32_MAX); }

}  // namespace beamkit
