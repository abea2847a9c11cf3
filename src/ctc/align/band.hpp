#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ctc/align/anchors.hpp"
#include "ctc/align/graph.hpp"

namespace beamkit {

// The positions [first, last] of the text that an alignment may be at in one frame.
struct Window {
  std::uint32_t first;
  std::uint32_t last;
};

// A window for each frame. Neither of their ends ever moves back.
using Band = std::vector<Window>;

// The pairs of a frame and a state that lie in the band.
std::uint64_t countCells(const Band& band, const AlignmentGraph& graph);

// A band that passes through the anchors, and whose cells grow only in proportion to the frames and the text. Between
// two anchors it holds every path, unless they are far apart both in time and in the text.
Band bandThrough(std::span<const Anchor> anchors, const Reading& reading, std::uint32_t frames,
                 const AlignmentGraph& graph);

}  // namespace beamkit
