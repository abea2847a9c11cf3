#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "base/score_row.hpp"

namespace beamkit {

enum class Stopping : std::uint8_t { heuristic, early, never };

// docs/generation.md gives the meaning of each. Defaults and ranges belong to bindings/js/generate/options.ts.
struct GenerateOptions {
  ScoreKind input = ScoreKind::probs;
  std::size_t maxTokens = 1;
  std::size_t beamWidth = 1;
  std::size_t nBest = 1;
  double lengthPenalty = 0;
  Stopping stopping = Stopping::heuristic;
  double patience = 1;
  double beamThreshold = std::numeric_limits<double>::infinity();
  bool renormalize = false;

  std::size_t groups = 1;
  double diversityPenalty = 0;

  bool samples = false;
  double temperature = 1;
  // 0 keeps every token.
  std::size_t topK = 0;
  double topP = 1;
  double minP = 0;

  // The most tokens of a draft: 0 for none.
  std::size_t draftTokens = 0;
};

}  // namespace beamkit
