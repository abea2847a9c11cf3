#include "lm/estimate.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "lm/corpus.hpp"

namespace beamkit {
namespace {

using Indices = std::vector<std::uint32_t>;

// Where each key's run starts once `keys` is sorted, with the total at the end. Skips noNgram.
Indices runStarts(const Indices& keys, std::size_t keyCount) {
  Indices starts(keyCount + 1);
  for (const std::uint32_t key : keys) {
    if (key != noNgram) ++starts[key];
  }
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::uint32_t{0});
  return starts;
}

// What estimation needs to know about each n-gram of one level.
struct LevelCounts {
  Indices counts;    // Occurrences, until the next level makes them the number of distinct words before.
  Indices contexts;  // The n-gram without its newest word, in the level above.
};

// Finds the distinct n-grams, one length after another. Two counting sorts put each length's
// occurrences in the trie's order, so nothing is hashed or compared.
class NgramCounter {
 public:
  NgramCounter(Indices tokens, std::size_t vocabularySize)
      : tokens_(std::move(tokens)), byToken_(tokens_.size()), ngramAt_(tokens_), sorted_(tokens_.size()) {
    Indices cursors = runStarts(tokens_, vocabularySize);
    unigrams_.counts.resize(vocabularySize);
    unigrams_.contexts.resize(vocabularySize);
    for (std::uint32_t at = 0; at < tokens_.size(); ++at) {
      byToken_[cursors[tokens_[at]]++] = at;
      ++unigrams_.counts[tokens_[at]];
    }
  }

  LevelCounts takeUnigrams() { return std::move(unigrams_); }

  // Appends a level with its words, links the one above to it, and adjusts that one's counts.
  LevelCounts extend(NgramTrie& trie, LevelCounts& above) {
    const std::size_t depth = trie.size();
    const std::size_t parents = above.counts.size();
    const Indices ends = sortOccurrences(depth, parents);

    LevelCounts level;
    Indices firstChild(parents + 1);
    Indices words;
    Indices longerAt(tokens_.size(), noNgram);
    for (std::uint32_t parent = 0, i = 0; parent < parents; ++parent) {
      for (WordId previous = Vocabulary::absent; i < ends[parent]; ++i) {
        const std::uint32_t at = sorted_[i];
        const WordId older = tokens_[at - depth];
        if (std::exchange(previous, older) != older) {
          words.push_back(older);
          level.counts.push_back(0);
          level.contexts.push_back(ngramAt_[at - 1]);
        }
        ++level.counts.back();
        longerAt[at] = static_cast<NgramIndex>(words.size() - 1);
      }
      firstChild[parent + 1] = static_cast<NgramIndex>(words.size());
      // An n-gram that starts a sentence has no word before it, and keeps its own count.
      if (const std::uint32_t children = firstChild[parent + 1] - firstChild[parent]) above.counts[parent] = children;
    }
    ngramAt_ = std::move(longerAt);
    trie.back().firstChild = pack(firstChild, firstChild.back());
    trie.emplace_back().words = pack(words, trie[0].size() - 1);
    return level;
  }

 private:
  static PackedInts pack(const Indices& values, std::uint32_t largest) {
    PackedInts packed(largest, values.size());
    for (std::size_t i = 0; i < values.size(); ++i) packed.set(i, values[i]);
    return packed;
  }

  // Fills sorted_ with the positions where `depth + 1` words of one sentence end, ordered by parent
  // and then by oldest word. Returns where each parent's run ends.
  Indices sortOccurrences(std::size_t depth, std::size_t parents) {
    Indices parentAt = ngramAt_;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (parentAt[at] != noNgram && tokens_[at + 1 - depth] == Vocabulary::sentenceStart) parentAt[at] = noNgram;
    }
    Indices cursors = runStarts(parentAt, parents);
    for (const std::uint32_t oldest : byToken_) {
      const auto at = static_cast<std::uint32_t>(oldest + depth);
      if (at < tokens_.size() && parentAt[at] != noNgram) sorted_[cursors[parentAt[at]]++] = at;
    }
    return cursors;
  }

  Indices tokens_;
  Indices byToken_;  // Positions, sorted by the token there.
  Indices ngramAt_;  // The n-gram of the latest level that ends at each position, or noNgram.
  Indices sorted_;
  LevelCounts unigrams_;
};

// What is taken off a count of 0, 1, 2, and 3 or more.
using Discounts = std::array<double, 4>;

// Chen and Goodman (1998), equation 26.
Discounts discountsFor(const Indices& counts) {
  constexpr Discounts fallback{0, 0.5, 1, 1.5};
  std::array<double, 6> seen{};  // seen[c] n-grams have the count c.
  for (const std::uint32_t count : counts) ++seen[std::min<std::uint32_t>(count, 5)];
  if (seen[1] == 0 || seen[2] == 0 || seen[3] == 0) return fallback;

  const double y = seen[1] / (seen[1] + (2 * seen[2]));
  Discounts discounts{};
  for (std::size_t count = 1; count < discounts.size(); ++count) {
    const auto whole = static_cast<double>(count);
    discounts[count] = whole - ((whole + 1) * y * seen[count + 1] / seen[count]);
    if (discounts[count] <= 0) return fallback;
  }
  return discounts;
}

// Sets the probabilities of one level and the back-off weights of the one above, as plain numbers.
void interpolate(NgramTrie& trie, std::size_t depth, const LevelCounts& level) {
  const Discounts discounts = discountsFor(level.counts);
  const auto discount = [&](std::uint32_t count) { return discounts[std::min<std::uint32_t>(count, 3)]; };

  const std::size_t contexts = depth == 0 ? 1 : trie[depth - 1].size();
  Indices totals(contexts);
  std::vector<double> spare(contexts);
  for (std::size_t i = 0; i < level.counts.size(); ++i) {
    totals[level.contexts[i]] += level.counts[i];
    spare[level.contexts[i]] += discount(level.counts[i]);
  }

  std::vector<float>& probs = trie[depth].logProbs;
  probs.resize(level.counts.size());
  // Below the unigrams lies the uniform distribution over every word but <s>.
  double shorter = 1.0 / (trie[0].size() - 1);
  for (NgramIndex i = 0, parent = 0; i < probs.size(); ++i) {
    if (depth > 0) {
      while (trie[depth - 1].firstChild[parent + 1] <= i) ++parent;
      shorter = trie[depth - 1].logProbs[parent];
    }
    const std::uint32_t count = level.counts[i];
    const NgramIndex context = level.contexts[i];
    probs[i] = static_cast<float>((count - discount(count) + (spare[context] * shorter)) / totals[context]);
  }

  if (depth == 0) return;
  std::vector<float>& backoffs = trie[depth - 1].backoffs;
  backoffs.resize(contexts);
  for (std::size_t i = 0; i < contexts; ++i)
    backoffs[i] = totals[i] == 0 ? 1 : static_cast<float>(spare[i] / totals[i]);
}

void takeLog10(std::span<float> values) {
  for (float& value : values) value = std::log10(value);
}

}  // namespace

// Inlined into the bindings, it would be compiled for size as they are.
[[gnu::noinline]] NgramModel estimateModel(std::string_view text, std::size_t order, TextUnit unit) {
  Corpus corpus = readCorpus(text, unit);
  if (corpus.tokens.empty()) {
    fail(ErrorCode::invalidModel, "The text has no words to estimate a model from. Give one sentence a line.");
  }
  NgramTrie trie(1);
  trie[0].logProbs.resize(corpus.vocabulary.size());
  NgramCounter counter(std::move(corpus.tokens), corpus.vocabulary.size());
  LevelCounts level = counter.takeUnigrams();
  level.counts[Vocabulary::sentenceStart] = 0;
  for (std::size_t depth = 0; depth < order; ++depth) {
    LevelCounts longer = depth + 1 < order ? counter.extend(trie, level) : LevelCounts{};
    interpolate(trie, depth, level);
    level = std::move(longer);
  }
  for (NgramLevel& finished : trie) {
    takeLog10(finished.logProbs);
    takeLog10(finished.backoffs);
  }
  trie[0].logProbs[Vocabulary::sentenceStart] = sentenceStartLogProb;
  return {std::move(corpus.vocabulary), std::move(trie)};
}

}  // namespace beamkit
