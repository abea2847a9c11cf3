// As `diff` does, this lists the short runs of bytes that two texts share, and takes the longest chain of them that
// rises in both (Hunt and Szymanski's method). It then drops the links near a jump, where a phrase may have been
// matched with another occurrence of itself.

#include "ctc/align/anchors.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace beamkit {
namespace {

// A run is one 64-bit word.
constexpr std::size_t runSize = 8;
// Of a run that the text has more often, only the nearest occurrences are tried.
constexpr std::ptrdiff_t mostOccurrences = 32;
// A link is trusted if the chain goes straight for this many on either side.
constexpr std::size_t straightLinks = 16;
constexpr std::uint32_t noLink = UINT32_MAX;

struct Link {
  std::uint32_t read;
  std::uint32_t written;
  std::uint32_t previous;
};

// In the high half, which leaves the low one for a position.
std::uint64_t hashOfRun(std::string_view text, std::size_t start) {
  std::uint64_t run = 0;
  std::memcpy(&run, &text[start], runSize);
  return run * 0x9E3779B97F4A7C15 >> 32 << 32;
}

std::span<const std::uint64_t> occurrences(std::span<const std::uint64_t> runs, std::uint64_t hash,
                                           std::uint32_t near) {
  auto first = std::lower_bound(runs.begin(), runs.end(), hash);
  const auto last = std::upper_bound(first, runs.end(), hash | UINT32_MAX);
  if (last - first <= mostOccurrences) return {first, last};
  const std::ptrdiff_t before = std::lower_bound(first, last, hash | near) - first;
  first += std::clamp<std::ptrdiff_t>(before - mostOccurrences / 2, 0, last - first - mostOccurrences);
  return {first, first + mostOccurrences};
}

std::vector<Link> longestChain(std::string_view read, std::string_view written) {
  std::vector<std::uint64_t> runs;
  for (std::size_t at = 0; at + runSize <= written.size(); ++at) runs.push_back(hashOfRun(written, at) | at);
  std::make_heap(runs.begin(), runs.end());
  std::sort_heap(runs.begin(), runs.end());

  std::vector<Link> links;
  // For each length, the last link of the chain of that length which ends earliest in the written text.
  std::vector<std::uint32_t> ends;
  for (std::uint32_t at = 0; at + runSize <= read.size(); ++at) {
    const auto expected = static_cast<std::uint32_t>(std::uint64_t{at} * written.size() / read.size());
    const std::span<const std::uint64_t> found = occurrences(runs, hashOfRun(read, at), expected);
    // Backwards, so that no chain takes two of them.
    for (auto run = found.rbegin(); run != found.rend(); ++run) {
      const auto position = static_cast<std::uint32_t>(*run);
      const auto endsBefore = [&](std::uint32_t link) { return links[link].written < position; };
      const std::size_t length = std::partition_point(ends.begin(), ends.end(), endsBefore) - ends.begin();
      if (length == ends.size()) {
        ends.push_back(noLink);
      } else if (links[ends[length]].written == position) {
        continue;
      }
      ends[length] = static_cast<std::uint32_t>(links.size());
      links.push_back({at, position, length == 0 ? noLink : ends[length - 1]});
    }
  }
  std::vector<Link> chain(ends.size());
  for (std::size_t i = chain.size(); i-- > 0;)
    chain[i] = links[i + 1 == chain.size() ? ends[i] : chain[i + 1].previous];
  return chain;
}

// Misread letters and unspelled numbers make one text a little longer than the other.
bool isStraight(const Link& from, const Link& to) {
  const std::uint32_t read = to.read - from.read;
  const std::uint32_t written = to.written - from.written;
  return std::max(read, written) <= std::min(read, written) * 5 / 4 + 16;
}

}  // namespace

std::vector<Anchor> findAnchors(const Reading& reading, std::string_view text) {
  std::string unspaced;
  std::vector<std::uint32_t> positions;
  for (std::uint32_t position = 0; position < text.size(); ++position) {
    if (text[position] == ' ') continue;
    unspaced += text[position];
    positions.push_back(position);
  }
  const std::vector<Link> chain = longestChain(reading.text, unspaced);
  std::vector<Anchor> anchors;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const Link& earlier = chain[i - std::min(i, straightLinks)];
    const Link& later = chain[std::min(i + straightLinks, chain.size() - 1)];
    if (isStraight(earlier, chain[i]) && isStraight(chain[i], later)) {
      anchors.push_back({reading.frames[chain[i].read], positions[chain[i].written]});
    }
  }
  const std::size_t fewest = std::max(runSize, std::min(reading.text.size(), unspaced.size()) / 20);
  if (anchors.size() < fewest) anchors.clear();
  return anchors;
}

}  // namespace beamkit
