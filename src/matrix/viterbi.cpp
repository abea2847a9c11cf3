#include "matrix/viterbi.hpp"

#include <algorithm>
#include <array>

#include "base/simd.hpp"
#include "base/types.hpp"

namespace beamkit {
namespace {

using simd::Doubles;
using simd::load;

// For each of `Rows` rows of transitions, the best of transition + arrival. Rows share the loads of `arrivals`.
template <std::size_t Rows>
void bestOfRows(const double* transitions, std::span<const double> arrivals, double* out) {
  const std::size_t size = arrivals.size();
  std::array<Doubles, Rows> best;
  best.fill(impossible);
  for (std::size_t to = 0; to + Doubles::size <= size; to += Doubles::size) {
    const Doubles arrival = load(&arrivals[to]);
    for (std::size_t row = 0; row < Rows; ++row) {
      best[row] = xsimd::max(best[row], load(transitions + row * size + to) + arrival);
    }
  }
  for (std::size_t row = 0; row < Rows; ++row) {
    const double last = transitions[row * size + size - 1] + arrivals.back();
    out[row] = std::max(xsimd::reduce_max(best[row]), last);
  }
}

}  // namespace

std::vector<double> bestCompletions(std::span<const double> logProbs, std::size_t vocabSize, const Chain& chain) {
  constexpr std::size_t rowsAtOnce = 4;
  std::vector<double> completions(logProbs.size());
  std::vector<double> arrivals(vocabSize);
  for (std::size_t later = logProbs.size() - vocabSize; later > 0; later -= vocabSize) {
    for (std::size_t to = 0; to < vocabSize; ++to) arrivals[to] = logProbs[later + to] + completions[later + to];
    if (later + vocabSize == logProbs.size()) {
      for (std::size_t to = 0; to < chain.endScores.size(); ++to) arrivals[to] += chain.endScores[to];
    }
    double* out = &completions[later - vocabSize];
    std::size_t from = 0;
    for (; from + rowsAtOnce <= vocabSize; from += rowsAtOnce) {
      bestOfRows<rowsAtOnce>(&chain.transitions[from * vocabSize], arrivals, out + from);
    }
    for (; from < vocabSize; ++from) bestOfRows<1>(&chain.transitions[from * vocabSize], arrivals, out + from);
  }
  return completions;
}

}  // namespace beamkit
