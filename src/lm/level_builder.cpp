#include "lm/level_builder.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "base/error.hpp"

namespace beamkit {
namespace {

// The size after `size` on a ladder that ends exactly at `declared`. Its long steps keep the copies
// that growing leaves behind small, yet a false count costs only a multiple of the real data.
NgramIndex nextCapacity(NgramIndex size, std::uint32_t declared) {
  constexpr NgramIndex firstCapacity = 1 << 14;
  constexpr NgramIndex step = 8;
  NgramIndex capacity = declared;
  while (capacity > firstCapacity && capacity / step > size) capacity /= step;
  return capacity;
}

void growExactly(std::vector<float>& values, std::size_t size) {
  values.reserve(size);
  values.resize(size);
}

}  // namespace

LevelBuilder::LevelBuilder(NgramTrie& trie, const Vocabulary& vocabulary, std::uint32_t declared, bool hasBackoffs)
    : trie_(trie),
      vocabulary_(vocabulary),
      depth_(trie.size()),
      declared_(declared),
      hasBackoffs_(hasBackoffs),
      parents_(std::max(trie.back().size(), declared), 0) {
  trie.emplace_back().words = PackedInts(trie[0].size() - 1, 0);
}

void LevelBuilder::add(std::span<const WordId> words, float logProb, float backoff) {
  const Ngram ngram{.parent = depth_ == 1 ? words[0] : findSuffix(words.first(depth_)),
                    .word = words[depth_],
                    .logProb = logProb,
                    .backoff = backoff};
  if (ngram.parent == noNgram) [[unlikely]] {
    keepOrphan(words, logProb, backoff);
    return;
  }
  NgramLevel& level = trie_.back();
  if (size_ == level.size()) [[unlikely]] {
    grow(level, nextCapacity(size_, declared_), hasBackoffs_);
    parents_.grow(level.size());
  }
  sorted_ = sorted_ && ngram.key() >= nextKey_;
  nextKey_ = ngram.key() + 1;
  parents_.set(size_, ngram.parent);
  store(level, size_++, ngram);
}

void LevelBuilder::finish() {
  linkParents();
  if (!sorted_) {
    groupByParent();
    sortSiblings();
  }
  parents_ = {};
  if (!orphans_.empty()) grow(trie_.back(), declared_, hasBackoffs_);
  for (; !orphans_.empty(); orphans_.pop_back()) adoptOrphans(orphans_.back());
}

void LevelBuilder::sortByKey(std::vector<Ngram>& ngrams) {
  // A heap sort is a tenth of the code of std::sort, and files rarely leave much to sort here.
  const auto byKey = [](const Ngram& left, const Ngram& right) { return left.key() < right.key(); };
  if (std::ranges::is_sorted(ngrams, byKey)) return;
  std::ranges::make_heap(ngrams, byKey);
  std::ranges::sort_heap(ngrams, byKey);
}

LevelBuilder::Ngram LevelBuilder::load(const NgramLevel& level, NgramIndex index) {
  return {.parent = 0,
          .word = level.words[index],
          .logProb = level.logProbs[index],
          .backoff = level.backoffs.empty() ? 0 : level.backoffs[index]};
}

void LevelBuilder::store(NgramLevel& level, NgramIndex index, const Ngram& ngram) {
  level.words.set(index, ngram.word);
  level.logProbs[index] = ngram.logProb;
  if (!level.backoffs.empty()) level.backoffs[index] = ngram.backoff;
}

void LevelBuilder::grow(NgramLevel& level, NgramIndex size, bool hasBackoffs) {
  level.words.grow(size);
  growExactly(level.logProbs, size);
  if (hasBackoffs) growExactly(level.backoffs, size);
}

NgramIndex LevelBuilder::findSuffix(std::span<const WordId> words) {
  std::size_t length = 0;
  while (length < std::min(pathLength_, words.size()) && pathWords_[length] == words[length]) ++length;
  for (; length < words.size(); ++length) {
    const NgramIndex ngram = length == 0 ? words[0] : findChild(trie_, length - 1, path_[length - 1], words[length]);
    if (ngram == noNgram) break;
    pathWords_[length] = words[length];
    path_[length] = ngram;
  }
  pathLength_ = length;
  return length == words.size() ? path_[length - 1] : noNgram;
}

[[gnu::noinline]] void LevelBuilder::keepOrphan(std::span<const WordId> words, float logProb, float backoff) {
  // Each batch costs a pass over the trie, so there are few.
  const std::size_t batchSize = std::max<std::size_t>(declared_ / 8, 16);
  if (orphans_.empty() || orphans_.back().size() / orphanSize() >= batchSize) {
    if (!orphans_.empty()) orphans_.back().shrink_to_fit();
    orphans_.emplace_back();
  }
  for (const WordId word : words) orphans_.back().push_back(word);
  for (const float value : {logProb, backoff}) orphans_.back().push_back(std::bit_cast<std::uint32_t>(value));
}

// A counting sort's first half: finds where each parent's children start and, if the n-grams are
// out of order, replaces each one's parent with its destination.
void LevelBuilder::linkParents() {
  NgramLevel& above = trie_[depth_ - 1];
  above.firstChild = PackedInts(size_, std::size_t{above.size()} + 1);
  PackedInts& starts = above.firstChild;
  if (sorted_) {
    NgramIndex parent = 0;
    for (NgramIndex child = 0; child <= size_; ++child) {
      for (const NgramIndex last = child < size_ ? parents_[child] : above.size(); parent <= last; ++parent) {
        starts.set(parent, child);
      }
    }
    return;
  }
  for (NgramIndex child = 0; child < size_; ++child) starts.set(parents_[child], starts[parents_[child]] + 1);
  for (NgramIndex parent = 1; parent <= above.size(); ++parent) starts.set(parent, starts[parent - 1] + starts[parent]);
  for (NgramIndex child = size_; child-- > 0;) {
    const NgramIndex parent = parents_[child];
    const NgramIndex destination = starts[parent] - 1;
    starts.set(parent, destination);
    parents_.set(child, destination);
  }
}

// Every swap puts one n-gram in its place. Following a cycle of them waits for each cache miss in turn, so two sweeps
// of independent swaps first place at least three quarters.
void LevelBuilder::groupByParent() {
  NgramLevel& level = trie_.back();
  PackedInts& destinations = parents_;
#pragma clang loop unroll(disable)
  for (const bool followCycles : {false, false, true}) {
    for (NgramIndex from = 0; from < size_; ++from) {
      for (NgramIndex to = destinations[from]; to != from;) {
        const Ngram displaced = load(level, to);
        const NgramIndex next = destinations[to];
        store(level, to, load(level, from));
        store(level, from, displaced);
        destinations.set(to, to);
        destinations.set(from, next);
        to = followCycles ? next : from;
      }
    }
  }
}

void LevelBuilder::sortSiblings() {
  NgramLevel& level = trie_.back();
  const NgramLevel& above = trie_[depth_ - 1];
  std::vector<Ngram> siblings;
  for (NgramIndex parent = 0; parent < above.size(); ++parent) {
    const NgramIndex begin = above.firstChild[parent];
    const NgramIndex end = above.firstChild[parent + 1];
    if (end - begin < 2) continue;
    siblings.resize(end - begin);
    for (NgramIndex i = 0; i < siblings.size(); ++i) {
      siblings[i] = load(level, begin + i);
      siblings[i].parent = parent;
    }
    sortByKey(siblings);
    for (NgramIndex i = 0; i < siblings.size(); ++i) {
      if (i > 0 && siblings[i].word == siblings[i - 1].word) failDuplicate(siblings[i]);
      store(level, begin + i, siblings[i]);
    }
  }
}

// Restores the orphans' missing ancestors as pruned n-grams, shortest first, then adds the orphans.
void LevelBuilder::adoptOrphans(std::span<const std::uint32_t> batch) {
  std::vector<Ngram> missing;
  for (std::size_t depth = 1; depth <= depth_; ++depth) {
    const bool ancestors = depth < depth_;
    pathLength_ = 0;  // Inserting moves n-grams.
    missing.resize(batch.size() / orphanSize());
    for (std::size_t i = 0; i < missing.size(); ++i) {
      const auto orphan = batch.subspan(i * orphanSize());
      missing[i] = {.parent = findSuffix(orphan.first(depth)),
                    .word = orphan[depth],
                    .logProb = ancestors ? prunedLogProb : std::bit_cast<float>(orphan[depth + 1]),
                    .backoff = ancestors ? 0 : std::bit_cast<float>(orphan[depth + 2])};
    }
    sortByKey(missing);
    std::size_t kept = 0;
    for (const Ngram& ngram : missing) {
      const bool repeated = kept > 0 && ngram.key() == missing[kept - 1].key();
      if (!repeated && findChild(trie_, depth - 1, ngram.parent, ngram.word) == noNgram) {
        missing[kept++] = ngram;
      } else if (!ancestors) {
        failDuplicate(ngram);
      }
    }
    if (kept > 0) insert(depth, std::span(missing).first(kept));
  }
}

// Merges childless n-grams into a finished level, from the back so that nothing moves twice.
void LevelBuilder::insert(std::size_t depth, std::span<const Ngram> sorted) {
  NgramLevel& level = trie_[depth];
  NgramLevel& above = trie_[depth - 1];
  const bool linked = depth < depth_;
  NgramIndex from = above.firstChild[above.size()];
  NgramIndex to = from + static_cast<NgramIndex>(sorted.size());
  if (linked) {
    grow(level, to, true);
    level.firstChild.grow(std::size_t{to} + 1);
    level.firstChild.set(to, level.firstChild[from]);
  }

  PackedInts starts(to, std::size_t{above.size()} + 1);
  starts.set(above.size(), to);
  for (NgramIndex parent = above.size(); parent-- > 0;) {
    const NgramIndex begin = above.firstChild[parent];
    for (;;) {
      const bool hasNew = to > from && sorted[to - from - 1].parent == parent;
      if (from > begin && (!hasNew || level.words[from - 1] > sorted[to - from - 1].word)) {
        store(level, --to, load(level, --from));
        if (linked) level.firstChild.set(to, level.firstChild[from]);
      } else if (hasNew) {
        --to;
        store(level, to, sorted[to - from]);
        if (linked) level.firstChild.set(to, level.firstChild[to + 1]);
      } else {
        break;
      }
    }
    starts.set(parent, to);
  }
  above.firstChild = std::move(starts);
}

void LevelBuilder::failDuplicate(const Ngram& ngram) const {
  std::string text(vocabulary_.word(ngram.word));
  NgramIndex ancestor = ngram.parent;
  for (std::size_t depth = depth_ - 1; depth > 0; --depth) {
    text.append(" ").append(vocabulary_.word(trie_[depth].words[ancestor]));
    NgramIndex parent = 0;
    while (trie_[depth - 1].firstChild[parent + 1] <= ancestor) ++parent;
    ancestor = parent;
  }
  fail(ErrorCode::invalidModel, "The ARPA file lists the ", depth_ + 1, "-gram \"", text, " ",
       vocabulary_.word(ancestor), "\" twice. Remove one, or estimate the model again.");
}

}  // namespace beamkit
