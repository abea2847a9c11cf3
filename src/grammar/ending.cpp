// How a Grammar finds its way to the end of a text.
#include <algorithm>
#include <array>

#include "grammar/frontier.hpp"
#include "grammar/grammar.hpp"

namespace beamkit {
namespace {

using grammar::Ref;

// Bytes that close things come first, since they usually end soonest. Then come those that make a readable filler.
constexpr std::array<std::uint8_t, 256> byPreference = [] {
  constexpr std::string_view first = "\"}],:0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ .-";
  std::array<std::uint8_t, 256> order{};
  std::size_t size = 0;
  for (const char byte : first) order[size++] = static_cast<std::uint8_t>(byte);
  for (unsigned count = 0; count < 256; ++count) {
    const auto byte = static_cast<std::uint8_t>(' ' + count);
    if (first.find(static_cast<char>(byte)) == std::string_view::npos) order[size++] = byte;
  }
  return order;
}();

std::uint32_t bestKnown(const grammar::Position& position) {
  return std::min(position.cost.known, position.wayOutLength);
}

}  // namespace

Grammar::ByteSet Grammar::endingBytes(const Position& position) const {
  return automaton_->candidates(position) & ~automaton_->detours(position);
}

// A best-first search for a position whose ending is known. With a `haste` of 1 it is A*. With 2, it counts the bytes
// to come twice, so that it presses on instead of trying every filler of the same length.
class Grammar::EndingSearch {
 public:
  EndingSearch(const Grammar& grammar, const Position& start, std::uint32_t haste)
      : grammar_(grammar), start_(start), haste_(haste) {}

  void run() {
    frontier_.add(start_, 0, 0, 0, haste_ * start_.cost.least);
    // A search that gives up is usually one of many, each for a token at the same place, so the next tries less hard.
    const std::size_t least = std::min<std::size_t>(start_.cost.least, 10'000);
    const std::size_t budget = 3 * least + ((3000 + 16 * least) >> grammar_.failedSearches_);
    grammar_.failedSearches_ = std::min(grammar_.failedSearches_ + 1, 7);
    while (!frontier_.empty()) {
      if (frontier_.size() > budget) return;
      const std::uint32_t at = frontier_.takeBest();
      const Position& position = positionAt(at);
      const bool isGoal = haste_ == 1 ? position.cost.exact() : position.cost.known < never;
      if (isGoal || position.wayOut) return recordWay(at);
      expand(at);
    }
    start_.cost.least = start_.cost.known;
    grammar_.failedSearches_ = 0;
  }

 private:
  const Position& positionAt(std::uint32_t at) { return static_cast<const Position&>(*frontier_[at].node); }

  // Stops at the first byte that brings the end nearer, and leaves the rest for later.
  void expand(std::uint32_t at) {
    const Position& from = positionAt(at);
    const ByteSet bytes = grammar_.endingBytes(from);
    const std::uint32_t length = frontier_[at].length + 1;
    while (frontier_[at].tried < byPreference.size()) {
      const std::uint8_t byte = byPreference[frontier_[at].tried++];
      const Position* to = bytes[byte] ? grammar_.follow(from, byte) : nullptr;
      if (!to || length + to->cost.least >= start_.cost.known) continue;
      const std::uint32_t left = to->wayOut ? to->wayOutLength : to->cost.least;
      frontier_.add(*to, at, byte, length, length + haste_ * left);
      if (left < from.cost.least) return frontier_.putBack(at);
    }
  }

  // Each position on the way owns the next, so the distances keep falling whatever the cache drops.
  void recordWay(std::uint32_t at) {
    grammar_.failedSearches_ = 0;
    for (; at != 0; at = frontier_[at].from) {
      const Position& from = positionAt(frontier_[at].from);
      from.searched = true;
      const std::uint32_t length = bestKnown(positionAt(at)) + 1;
      if (length >= bestKnown(from)) continue;
      from.wayOut = &positionAt(at);
      from.wayOutByte = static_cast<std::uint8_t>(frontier_[at].symbol);
      from.wayOutLength = length;
    }
  }

  const Grammar& grammar_;
  const Position& start_;
  std::uint32_t haste_;
  grammar::Frontier frontier_;
};

// It decides whether a tight budget is enough, so here the very shortest ending is worth looking for.
void Grammar::findShortestText() {
  if (!start_.position_->cost.exact()) EndingSearch(*this, *start_.position_, 1).run();
  failedSearches_ = 0;
}

std::uint32_t Grammar::searchedDistance(const Position& position) const {
  // One ending is enough, and looking for a shorter one at every token can cost a great deal.
  if (position.cost.known == never && !std::exchange(position.searched, true)) EndingSearch(*this, position, 2).run();
  const std::uint32_t known = bestKnown(position);
  return known < never ? known : position.cost.least;
}

std::string Grammar::shortestEnding(const State& state) const {
  distance(state);
  std::string ending;
  for (Ref<Position> from = state.position_; from->cost.known != 0;) {
    const std::uint32_t left = bestKnown(*from);
    if (left == never) return {};
    const ByteSet bytes = endingBytes(*from);
    const Position* to = nullptr;
    const auto byte = std::ranges::find_if(byPreference, [&](std::uint8_t candidate) {
      to = bytes[candidate] ? follow(*from, candidate) : nullptr;
      return to && bestKnown(*to) < left;
    });
    if (byte == byPreference.end()) return {};
    ending += static_cast<char>(*byte);
    from = to;
  }
  return ending;
}

}  // namespace beamkit
