#pragma once

#include <optional>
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

// A model's vocabulary as a trie over decomposed characters, whatever their case. An entry with punctuation around
// it is also listed under its bare word.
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

  // The most probable entry that is listed at the node, or unknownWord.
  WordId wordAt(Node node) const { return firstLink(node) / 2; }

  // The most probable entry that is spelled as the node is, and has the capitals if they are given; or unknownWord.
  WordId entrySpelled(Node node, std::optional<Capitals> capitals) const {
    Link link = firstLink(node);
    while (link != noLink && (link % 2 == 1 || (capitals && capitals_[link / 2] != *capitals))) link = nextLink_[link];
    return link / 2;
  }

  // Visits the entries that are listed at the node, the most probable first.
  template <class Visit>
  void forEachEntry(Node node, std::size_t most, Visit visit) const {
    for (Link link = firstLink(node); link != noLink && most-- > 0; link = nextLink_[link]) visit(link / 2);
  }

 private:
  // Twice an entry's id, and 1 more where it is listed under its bare word.
  using Link = std::uint32_t;
  static constexpr Link noLink = 2 * NgramModel::unknownWord;

  Link firstLink(Node node) const { return node == none ? noLink : firstLink_[node]; }

  CaseFolder folder_;
  bool hasOneCase_;
  std::vector<Link> firstLink_;
  std::vector<Link> nextLink_;
  std::vector<Capitals> capitals_;
};

}  // namespace beamkit
