#pragma once

#include <string_view>
#include <vector>

#include "base/token_trie.hpp"
#include "ctc/text/decomposer.hpp"
#include "lm/ngram_model.hpp"
#include "text/word_boundary.hpp"

namespace beamkit {

// Past the sentence markers and <unk>.
inline constexpr WordId firstOrdinaryWord = NgramModel::sentenceEnd + 1;

// What folding took from a word: a bit for each letter, set where it changed. The last letter's is the lowest.
struct Capitals {
  std::uint32_t bits = 0;

  void add(char32_t character, char32_t folded) {
    if (!isPunctuation(character)) bits = bits << 1 | (character != folded ? 1 : 0);
  }
  bool operator==(const Capitals&) const = default;
};

// A model's vocabulary as a trie over decomposed characters, whatever their case. A word that the model has only with
// punctuation around it is also there without.
class WordIndex : public TokenTrie {
 public:
  struct Key {
    std::vector<Token> characters;
    Capitals capitals;
  };

  WordIndex(const NgramModel& model, const Decomposer& decomposer, bool keepsFinalSigma);

  const CaseFolder& folder() const { return folder_; }
  bool hasOneCase() const { return hasOneCase_; }
  Key keyOf(std::string_view text, const Decomposer& decomposer) const;

  // The most probable entry that ends at the node, or unknownWord.
  WordId wordAt(Node node) const { return node == none ? NgramModel::unknownWord : words_[node]; }
  // The next most probable one, or unknownWord.
  WordId nextOfNode(WordId entry) const { return entries_[entry].next; }
  // The entry at the node that has these capitals, or unknownWord.
  WordId wordAt(Node node, Capitals capitals) const {
    WordId word = wordAt(node);
    while (word != NgramModel::unknownWord && entries_[word].capitals != capitals) word = entries_[word].next;
    return word;
  }

 private:
  struct Entry {
    Capitals capitals;
    // The next most probable entry of the same node.
    WordId next = NgramModel::unknownWord;
  };

  CaseFolder folder_;
  bool hasOneCase_;
  std::vector<WordId> words_;
  std::vector<Entry> entries_;
};

}  // namespace beamkit
