#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lm/ngram_trie.hpp"
#include "lm/vocabulary.hpp"

namespace beamkit {

// Adds the next level to a trie, from n-grams in any order. It sorts in place, and beside the level
// itself keeps one packed index for each n-gram, so a model never exists twice in memory.
class LevelBuilder {
 public:
  // At most `declared` n-grams will come. That is a file's claim, so memory follows what does come.
  LevelBuilder(NgramTrie& trie, const Vocabulary& vocabulary, std::uint32_t declared, bool hasBackoffs);

  // `words` is newest first.
  void add(std::span<const WordId> words, float logProb, float backoff);

  // Once exactly `declared` n-grams have come. Fails on one that came twice.
  [[gnu::noinline]] void finish();

 private:
  struct Ngram {
    NgramIndex parent;
    WordId word;
    float logProb;
    float backoff;

    std::uint64_t key() const { return (std::uint64_t{parent} << 32) | word; }
  };

  static void sortByKey(std::vector<Ngram>& ngrams);
  static Ngram load(const NgramLevel& level, NgramIndex index);
  static void store(NgramLevel& level, NgramIndex index, const Ngram& ngram);
  static void grow(NgramLevel& level, NgramIndex size, bool hasBackoffs);

  NgramIndex findSuffix(std::span<const WordId> words);
  void linkParents();
  void groupByParent();
  void sortSiblings();
  std::size_t orphanSize() const { return depth_ + 3; }
  void keepOrphan(std::span<const WordId> words, float logProb, float backoff);
  void adoptOrphans(std::span<const std::uint32_t> batch);
  void insert(std::size_t depth, std::span<const Ngram> sorted);
  [[noreturn, gnu::cold]] void failDuplicate(const Ngram& ngram) const;

  NgramTrie& trie_;
  const Vocabulary& vocabulary_;
  std::size_t depth_;  // Of the new level.
  std::uint32_t declared_;
  bool hasBackoffs_;

  NgramIndex size_ = 0;
  PackedInts parents_;
  std::uint64_t nextKey_ = 0;
  bool sorted_ = true;  // lmplz writes n-grams in the trie's own order.

  // The last walk down the trie, which the next line of a sorted file mostly shares.
  std::array<WordId, maxNgramOrder> pathWords_{};
  std::array<NgramIndex, maxNgramOrder> path_{};
  std::size_t pathLength_ = 0;

  // N-grams whose parent was pruned: each is its words, then the bits of its two values. They wait in batches, each
  // freed as the trie takes it in.
  std::vector<std::vector<std::uint32_t>> orphans_;
};

}  // namespace beamkit
