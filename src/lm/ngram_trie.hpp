#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "lm/packed_ints.hpp"
#include "lm/vocabulary.hpp"

namespace beamkit {

inline constexpr std::size_t maxNgramOrder = 10;

// The place of an n-gram in its level. A unigram's is its word's id.
using NgramIndex = std::uint32_t;
inline constexpr NgramIndex noNgram = UINT32_MAX;

// In place of a probability: the n-gram was pruned, and is kept only as the way to longer ones.
inline constexpr float prunedLogProb = std::numeric_limits<float>::quiet_NaN();

// What ARPA files give <s>, which is never predicted.
inline constexpr float sentenceStartLogProb = -99;

// All the n-grams of one length. Values are log10, as in ARPA, so that reading rounds nothing.
struct NgramLevel {
  PackedInts words;  // Each n-gram's oldest word. Unigrams need none.
  std::vector<float> logProbs;
  std::vector<float> backoffs;  // The longest n-grams have none, and no children.
  PackedInts firstChild;        // The children of i are [firstChild[i], firstChild[i + 1]) in the next level.

  NgramIndex size() const { return static_cast<NgramIndex>(logProbs.size()); }
};

// Level k holds the n-grams of k + 1 words. The trie runs from the newest word to the oldest: the
// parent of "a b c" is "b c", so one walk finds the longest match. Siblings are sorted by word.
using NgramTrie = std::vector<NgramLevel>;

// The n-gram that is `older` followed by the n-gram `parent` of the given level, or noNgram.
inline NgramIndex findChild(const NgramTrie& trie, std::size_t level, NgramIndex parent, WordId older) {
  const PackedInts& words = trie[level + 1].words;
  const NgramIndex end = trie[level].firstChild[parent + 1];
  const NgramIndex child = words.lowerBound(trie[level].firstChild[parent], end, older);
  return child != end && words[child] == older ? child : noNgram;
}

}  // namespace beamkit
