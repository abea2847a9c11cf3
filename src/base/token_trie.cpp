#include "base/token_trie.hpp"

#include <algorithm>

namespace beamkit {
namespace {

// A phrase that goes on below a node, as its next token above its index, so that sorting groups the children.
using Entry = unsigned long long;

Entry entryOf(Token next, std::size_t phrase) { return static_cast<Entry>(next) << 32 | phrase; }
Token tokenOf(Entry entry) { return static_cast<Token>(entry >> 32); }
std::int32_t phraseOf(Entry entry) { return static_cast<std::int32_t>(entry & UINT32_MAX); }

}  // namespace

TokenTrie::TokenTrie(const Phrases& phrases) : tokens_{noToken} {
  // The phrases that pass through the nodes of one level, and where each node's share of them ends.
  std::vector<Entry> entries(phrases.size());
  for (std::size_t phrase = 0; phrase < entries.size(); ++phrase) entries[phrase] = phrase;
  std::vector<std::size_t> ends{entries.size()};
  std::vector<std::size_t> nextEnds;

  for (std::size_t depth = 0; !ends.empty(); ++depth) {
    std::size_t read = 0;
    std::size_t written = 0;
    for (const std::size_t end : ends) {
      nodes_.push_back({static_cast<Node>(tokens_.size()), noPhrase});
      const std::size_t first = written;
      for (; read < end; ++read) {
        const std::int32_t phrase = phraseOf(entries[read]);
        if (phrases[phrase].size() == depth) {
          nodes_.back().phrase = phrase;
        } else {
          entries[written++] = entryOf(phrases[phrase][depth], phrase);
        }
      }
      if (written > first + 1) std::sort(entries.data() + first, entries.data() + written);
      for (std::size_t i = first; i < written; ++i) {
        if (i + 1 < written && tokenOf(entries[i + 1]) == tokenOf(entries[i])) continue;
        tokens_.push_back(tokenOf(entries[i]));
        nextEnds.push_back(i + 1);
      }
    }
    ends.swap(nextEnds);
    nextEnds.clear();
  }
  nodes_.push_back({static_cast<Node>(tokens_.size()), noPhrase});
}

TokenTrie::Node TokenTrie::find(std::span<const Token> phrase) const {
  Node node = root;
  for (const Token token : phrase) node = child(node, token);
  return node;
}

}  // namespace beamkit
