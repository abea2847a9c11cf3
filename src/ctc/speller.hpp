#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/token_trie.hpp"
#include "ctc/alphabet.hpp"

namespace beamkit {

// Every sequence of labels that prints a text, as edges between positions in its bytes. Each such sequence, spare
// delimiters included, is exactly one path from position 0 to a position of `firstEnd` or more.
struct Spellings {
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    Token label;
  };

  // In rising order of where their text starts.
  std::vector<Edge> edges;
  std::uint32_t firstEnd = 0;
  std::uint32_t positions = 1;
  // The first character that no path gets past; empty if the text can be spelled.
  std::string obstacle;
};

class Speller {
 public:
  // What the labels can give of a word, and what they leave out before and after it.
  struct Part {
    std::string before;
    std::string text;
    std::string after;
  };

  Speller(const Alphabet& alphabet, CaseFolder folder);

  Spellings spell(std::string_view text) const;
  // Fails with invalid-option if the text, which is `what`, cannot be spelled.
  Spellings require(std::string_view text, const char* what) const;

  // Leaves out as few characters as it can. A text's first word needs no boundary before it, nor its last one after.
  Part spellablePart(std::string_view word, bool isFirst, bool isLast) const;
  // For such parts, each followed by a space. If no label stands between words, they follow each other directly.
  Spellings spellWords(std::string_view text) const;

  // A label's text, in the letter case that spellings have.
  std::string folded(std::string_view text) const;

 private:
  std::string normalize(std::string_view text) const;
  Spellings spellNormal(std::string_view text, bool skipsSpaces) const;
  template <class Visit>
  void forEachLabelAt(std::string_view text, std::uint32_t start, Visit visit) const;

  const Alphabet* alphabet_;
  CaseFolder folder_;
  // Whether every word but the first needs a label that opens it, and every word but the last one that closes it.
  bool needsOpening_ = false;
  bool needsClosing_ = false;
  TokenTrie texts_;
  // The labels whose text ends at each node, as a chain through `sameText_`.
  std::vector<Token> labelAt_;
  std::vector<Token> sameText_;
};

}  // namespace beamkit
