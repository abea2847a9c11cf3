#pragma once

#include <cstddef>
#include <span>

namespace beamkit {

// A row is summarised by the maximum of each block of this many values.
inline constexpr std::size_t blockSize = 64;

inline std::size_t blockCount(std::size_t values) { return (values + blockSize - 1) / blockSize; }

struct RowSummary {
  float maximum;
  // The row may hold a NaN or, as probabilities, a negative number. Look at each value to be sure.
  bool suspect;
};

// Both write one maximum for each block. The second is faster, and right only if the result is not suspect.
RowSummary summarizeScores(std::span<const float> values, float* maxima);
RowSummary summarizeProbabilities(std::span<const float> values, float* maxima);

}  // namespace beamkit
