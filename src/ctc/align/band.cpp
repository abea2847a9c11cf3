#include "ctc/align/band.hpp"

#include <algorithm>

namespace beamkit {
namespace {

// How far from an anchor the path may pass, in bytes.
constexpr std::uint32_t margin = 20;
// The first and last anchors have no neighbours on one side to confirm them.
constexpr std::size_t unconfirmed = 16;

std::uint32_t minus(std::uint32_t position, std::uint32_t distance) { return position - std::min(position, distance); }

// For each frame and the end, the bytes read before it.
std::vector<std::uint32_t> bytesBefore(const Reading& reading, std::uint32_t frames) {
  std::vector<std::uint32_t> read(frames + 1);
  for (const std::uint32_t frame : reading.frames) ++read[frame + 1];
  for (std::uint32_t frame = 0; frame < frames; ++frame) read[frame + 1] += read[frame];
  return read;
}

// Where the path probably is between two anchors. The text moves with the reading, and so stands still in silence and
// music. If there is far more text than was read, the rest is spread evenly over the frames.
std::uint32_t expectedPosition(std::uint32_t frame, Anchor from, Anchor to, std::span<const std::uint32_t> read) {
  const std::uint64_t written = to.position - from.position;
  const std::uint64_t heard = read[to.frame] - read[from.frame];
  const std::uint64_t explained = std::min(written, 2 * heard);
  const std::uint64_t byReading = heard == 0 ? 0 : explained * (read[frame] - read[from.frame]) / heard;
  const std::uint64_t byTime = (written - explained) * (frame - from.frame) / (to.frame - from.frame);
  return from.position + static_cast<std::uint32_t>(byReading + byTime);
}

// Keeps within `reach` of the expected positions.
Band bandWithin(std::uint32_t reach, std::span<const Anchor> anchors, std::span<const std::uint32_t> read) {
  Band band(anchors.back().frame);
  const std::uint32_t end = anchors.back().position;
  std::uint32_t first = 0;
  for (std::size_t next = 1; next < anchors.size(); ++next) {
    const Anchor from = anchors[next - 1];
    const Anchor to = anchors[next];
    const auto line = [&](std::uint32_t frame) { return expectedPosition(frame, from, to, read); };
    for (std::uint32_t frame = from.frame; frame < to.frame; ++frame) {
      band[frame] = {first, std::min({to.position + margin, line(frame + 1) + reach, end})};
      // It lags by a frame, so that each window overlaps the one before.
      first = std::max(minus(from.position, margin), minus(line(frame), reach));
    }
  }
  return band;
}

}  // namespace

std::uint64_t countCells(const Band& band, const AlignmentGraph& graph) {
  std::uint64_t cells = 0;
  for (const Window& window : band) cells += graph.firstState[window.last + 1] - graph.firstState[window.first];
  return cells;
}

Band bandThrough(std::span<const Anchor> anchors, const Reading& reading, std::uint32_t frames,
                 const AlignmentGraph& graph) {
  const auto size = static_cast<std::uint32_t>(graph.text.size());
  std::vector<Anchor> route{{0, 0}};
  for (std::size_t i = unconfirmed; i + unconfirmed < anchors.size(); ++i) route.push_back(anchors[i]);
  route.push_back({frames, size});

  const std::vector<std::uint32_t> read = bytesBefore(reading, frames);
  const std::uint64_t budget = (1 << 24) + std::uint64_t{160} * frames;
  for (std::uint32_t reach = size + margin;; reach = reach / 3 * 2) {
    Band band = bandWithin(reach, route, read);
    if (reach < 3 * margin || countCells(band, graph) <= budget) return band;
  }
}

}  // namespace beamkit
