// What a Matcher works out from the table alone: the shortest text of each node.
#include <algorithm>
#include <string_view>
#include <utility>

#include "grammar/pattern/matcher.hpp"

namespace beamkit::grammar {
namespace {

// Free if the text can end at once, and otherwise impossible.
Cost ifEmpty(Cost cost) { return {cost.least == 0 ? 0 : never, cost.known == 0 ? 0 : never}; }

Cost followedBy(Cost open, Cost last, Cost rest) { return (open + rest) | (last + ifEmpty(rest)); }

Cost lastOfRepeat(Cost open, Cost last, std::uint32_t times) {
  return times == 0 ? Cost::exactly(0) : (open * (times - 1) + last) | ifEmpty(last);
}

std::uint32_t firstByteOf(char32_t c) {
  return c < 0x80 ? c : c < 0x800 ? 0xc0 | c >> 6 : c < 0x10000 ? 0xe0 | c >> 12 : 0xf0 | c >> 18;
}

ByteSet firstBytesOf(const CharSet& set) {
  ByteSet bytes;
  for (std::size_t at = 0; at < set.size(); at += 2) {
    const std::uint32_t last = firstByteOf(set[at + 1] - 1);
    for (std::uint32_t byte = firstByteOf(set[at]); byte <= last; ++byte) bytes[byte] = byte < 0x80 || byte >= 0xc2;
  }
  return bytes;
}

Cost costOfSet(const CharSet& set, Encoding encoding) {
  Cost cost;
  for (std::size_t at = 0; at < set.size() && cost.known > 1; at += 2) {
    // Past ASCII, widths only rise.
    for (char32_t c = set[at]; c < set[at + 1] && cost.known > 1; ++c) {
      if (isSurrogate(c)) continue;
      cost |= Cost::exactly(widthOf(c, encoding));
      if (c >= 0x80) return cost;
    }
  }
  return cost;
}

}  // namespace

Matcher::Matcher(PatternTable table, Encoding encoding) : table_(std::move(table)), encoding_(encoding) {
  for (const CharSet& set : table_.sets) firstBytesOfSets_.push_back(firstBytesOf(set));
  for (const PatternNode& node : table_.nodes) {
    if (node.kind == PatternKind::after) setsLookedBackAt_.push_back(node.a);
    if (node.kind == PatternKind::texts) {
      // A heap sort, for its small code.
      std::make_heap(table_.texts.begin() + node.a, table_.texts.begin() + node.b);
      std::sort_heap(table_.texts.begin() + node.a, table_.texts.begin() + node.b);
    }
    costs_.push_back(costOf(node));
  }
}

// These costs apply once a character has been read, when ^ can no longer match.
Matcher::NodeCost Matcher::costOf(const PatternNode& node) const {
  const auto same = [](Cost cost) { return NodeCost{cost, cost}; };
  constexpr Cost free = Cost::exactly(0);
  switch (node.kind) {
    case PatternKind::empty:
    case PatternKind::anything:
      return same(free);
    case PatternKind::set:
      return same(costOfSet(table_.sets[node.a], encoding_));
    case PatternKind::sequence: {
      const auto [open, last] = costs_[node.a];
      return {open + costs_[node.b].open, followedBy(open, last, costs_[node.b].last)};
    }
    case PatternKind::either:
      return {costs_[node.a].open | costs_[node.b].open, costs_[node.a].last | costs_[node.b].last};
    case PatternKind::repeat:
      return {costs_[node.a].open * node.b, lastOfRepeat(costs_[node.a].open, costs_[node.a].last, node.b)};
    case PatternKind::start:
      return {};
    case PatternKind::end:
      return {Cost{}, free};
    default:
      return same(free.inDoubt());
  }
}

Ref<Term> Matcher::thread(std::uint32_t node, const Term& next) const {
  const PatternNode& pattern = table_.nodes[node];
  if (pattern.kind == PatternKind::repeat) return repeatThread(node, pattern.b, pattern.c, next);
  return makeTerm(Term::Kind::thread, followedBy(costs_[node].open, costs_[node].last, next.cost), node, 0, 0, &next);
}

Ref<Term> Matcher::repeatThread(std::uint32_t node, std::uint32_t low, std::uint32_t high, const Term& next) const {
  const auto [open, last] = costs_[table_.nodes[node].a];
  const Cost cost = followedBy(open * low, lastOfRepeat(open, last, low), next.cost);
  return makeTerm(Term::Kind::thread, cost, node, low, high, &next);
}

Ref<Term> Matcher::texts(std::uint32_t low, std::uint32_t high, std::uint32_t offset) const {
  if (low == high) return nullptr;
  std::uint32_t shortest = never;
  for (std::uint32_t at = low; at < high && shortest > 0; ++at) {
    const std::string_view rest = std::string_view(table_.texts[at]).substr(offset);
    auto bytes = static_cast<std::uint32_t>(rest.size());
    if (encoding_ == Encoding::json && bytes < shortest) {
      for (const unsigned char byte : rest) bytes += byte < 0x80 ? widthOf(byte, encoding_) - 1 : 0;
    }
    shortest = std::min(shortest, bytes);
  }
  return makeTerm(Term::Kind::texts, Cost::exactly(shortest), offset, low, high);
}

}  // namespace beamkit::grammar
