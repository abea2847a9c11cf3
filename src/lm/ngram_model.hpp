#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "lm/ngram_trie.hpp"
#include "lm/vocabulary.hpp"

namespace beamkit {

// An immutable back-off n-gram model. Its words are valid UTF-8, and none is empty.
class NgramModel {
 public:
  // Always in the vocabulary.
  static constexpr WordId unknownWord = Vocabulary::unknownWord;
  static constexpr WordId sentenceStart = Vocabulary::sentenceStart;
  static constexpr WordId sentenceEnd = Vocabulary::sentenceEnd;

  NgramModel(Vocabulary vocabulary, NgramTrie trie) : vocabulary_(std::move(vocabulary)), trie_(std::move(trie)) {}

  std::size_t order() const { return trie_.size(); }
  std::size_t vocabularySize() const { return vocabulary_.size(); }
  std::string_view word(WordId id) const { return vocabulary_.word(id); }

  // unknownWord if the model lacks the word.
  WordId find(std::string_view word) const;

  // Natural log, and -infinity where the model says so. `history` is the preceding words, newest
  // first; it may be longer than order() - 1.
  double logProb(std::span<const WordId> history, WordId word) const;

  const Vocabulary& vocabulary() const { return vocabulary_; }
  const NgramTrie& trie() const { return trie_; }

 private:
  Vocabulary vocabulary_;
  NgramTrie trie_;
};

}  // namespace beamkit
