#include "generate/sampling_ranker.hpp"

#include <bit>
#include <cmath>
#include <numbers>

#include "base/hash.hpp"

namespace beamkit {
namespace {

// Small values of `bits` give large noise.
double gumbelOf(std::uint64_t bits) {
  const double uniform = (static_cast<double>(bits >> 12) + 0.5) * 0x1p-52;
  return -std::log(-std::log1p(-uniform));
}

// At least gumbelOf(bits), without a logarithm.
double gumbelBound(std::uint64_t bits) { return (std::countl_zero(bits) + 2) * std::numbers::ln2; }
constexpr double largestGumbel = 54 * std::numbers::ln2;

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
  float floor = shaped.rawFloor(impossible);
  shaped.scan(floor, [&](Token token) {
    const std::uint64_t bits = hashWith(beamSeed, token);
    const double value = shaped.logProb(token);
    if (value + gumbelBound(bits) < children_.floor()) return floor;
    children_.offer({.score = value + gumbelOf(bits), .logProb = value, .token = token});
    return floor = shaped.rawFloor(children_.floor() - largestGumbel);
  });

  const std::span<const Candidate> children = children_.sorted();
  for (const Candidate& child : children) {
    Candidate candidate = candidateOf(child.token, child.logProb);
    candidate.score = truncate(beam.sum + child.score, beam.sum + children.front().score, beam.rank);
    keep(candidate);
  }
}

void SamplingRanker::advance(std::span<const Candidate> /*running*/) { seed_ = hashWith(seed_, UINT32_MAX); }

}  // namespace beamkit
