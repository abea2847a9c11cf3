#pragma once

#include <string_view>
#include <vector>

#include "base/token_trie.hpp"
#include "ctc/alphabet.hpp"
#include "lm/ngram_model.hpp"

namespace beamkit {

// Past the sentence markers and <unk>.
inline constexpr WordId firstOrdinaryWord = NgramModel::sentenceEnd + 1;

// A model's vocabulary as a trie over characters. It ignores case if the model or the labels have only one; of
// entries that are then equal, the most probable stands for all.
class WordIndex : public TokenTrie {
 public:
  WordIndex(const NgramModel& model, const Alphabet& alphabet);

  bool folds() const { return folds_; }
  // unknownWord if none ends at the node.
  WordId wordAt(Node node) const { return node == none ? NgramModel::unknownWord : words_[node]; }
  WordId findWord(std::string_view text) const;

 private:
  bool folds_;
  std::vector<WordId> words_;
};

}  // namespace beamkit
