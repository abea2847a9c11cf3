#include "ctc/align/trellis.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/log_add.hpp"

namespace beamkit {
namespace {

// The flags of a filler's choice. A skip that ends at one filler began at the nearest before it that starts one.
constexpr std::uint16_t endsSkip = AlignmentGraph::mostSources;
constexpr std::uint16_t startsSkip = 2 * endsSkip;

// Well below what it costs to force a letter where it was not said, which is about 8.
constexpr double skipCostPerByte = 1;

constexpr std::uint64_t mostCells = 1 << 29;

}  // namespace

void Columns::advance(std::uint32_t first) {
  before.swap(now);
  std::fill(now.begin() + firstBefore_, now.begin() + first, impossible);
  firstBefore_ = std::exchange(firstNow_, first);
}

BestAlignment::BestAlignment(const AlignmentGraph& graph, const Band& band, Leniency leniency)
    : graph_(graph), band_(band), leniency_(leniency), columns_(graph.states.size()) {
  const std::uint64_t cells = countCells(band, graph);
  if (cells > mostCells) {
    fail(ErrorCode::limit, "The alignment needs ", cells, " pairs of a frame and a state, above the limit of ",
         mostCells, "; align it in parts");
  }
  choices_.resize(cells);
}

void BestAlignment::step(std::span<const double> logProbs, double fillerLogProb) {
  const Window window = band_[frame_++];
  const std::uint32_t end = graph_.firstState[window.last + 1];
  columns_.advance(graph_.firstState[window.first]);
  const double* before = columns_.before.data();
  // The best skip that has started, as if it had done so at position 0.
  double skipping = impossible;
  for (std::uint32_t index = graph_.firstState[window.first]; index < end; ++index) {
    const AlignmentGraph::State& state = graph_.states[index];
    const bool isFiller = state.label == AlignmentGraph::filler;
    const double entryCost = isFiller && !state.isExpected ? leniency_.fillerCost : 0;
    const std::span<const std::uint32_t> sources = graph_.sourcesOf(index);
    double best = before[index];
    std::uint32_t choice = 0;
    for (std::uint32_t i = 1; i < sources.size(); ++i) {
      const double entering = before[sources[i]] - entryCost;
      choice = entering > best ? i : choice;
      best = std::max(best, entering);
    }
    if (isFiller) {
      const double distanceCost = skipCostPerByte * state.position;
      if (skipping - distanceCost > best) {
        best = skipping - distanceCost;
        choice |= endsSkip;
      } else if (best - leniency_.skipCost + distanceCost > skipping) {
        skipping = best - leniency_.skipCost + distanceCost;
        choice |= startsSkip;
      }
    }
    columns_.now[index] = best + (isFiller ? fillerLogProb : logProbs[state.label]);
    choices_[cells_++] = static_cast<std::uint16_t>(choice);
  }
}

std::optional<std::vector<std::uint32_t>> BestAlignment::path() const {
  const std::vector<double>& last = columns_.now;
  const auto best = std::max_element(last.begin() + graph_.firstFinal, last.end());
  if (best == last.end() || *best == impossible) return std::nullopt;
  auto state = static_cast<std::uint32_t>(best - last.begin());
  std::vector<std::uint32_t> path(band_.size());
  std::size_t frameStart = choices_.size();
  for (std::size_t frame = path.size(); frame-- > 0;) {
    const std::uint32_t first = graph_.firstState[band_[frame].first];
    frameStart -= graph_.firstState[band_[frame].last + 1] - first;
    const auto choice = [&] { return choices_[frameStart + state - first]; };
    path[frame] = state;
    if (choice() & endsSkip) {
      while (!(choice() & startsSkip)) --state;
    }
    state = graph_.sourcesOf(state)[choice() % endsSkip];
  }
  return path;
}

void AlignmentSum::step(Window window, std::span<const double> logProbs) {
  const std::uint32_t end = graph_.firstState[window.last + 1];
  columns_.advance(graph_.firstState[window.first]);
  const double* before = columns_.before.data();
  for (std::uint32_t index = graph_.firstState[window.first]; index < end; ++index) {
    const Token label = graph_.states[index].label;
    if (label == AlignmentGraph::filler) continue;
    double sum = before[index];
    for (const std::uint32_t source : graph_.sourcesOf(index).subspan(1)) sum = logAdd(sum, before[source]);
    columns_.now[index] = sum + logProbs[label];
  }
}

double AlignmentSum::logProb() const {
  double sum = impossible;
  for (std::size_t state = graph_.firstFinal; state < graph_.states.size(); ++state) {
    sum = logAdd(sum, columns_.now[state]);
  }
  return sum;
}

}  // namespace beamkit
