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
  // With `fold`, letter case is ignored.
  Speller(const Alphabet& alphabet, bool fold);

  Spellings spell(std::string_view text) const;
  // Fails with invalid-option if the text, which is `what`, cannot be spelled.
  Spellings require(std::string_view text, const char* what) const;

 private:
  std::string normalize(std::string_view text) const;

  const Alphabet* alphabet_;
  bool fold_;
  TokenTrie texts_;
  // The labels whose text ends at each node, as a chain through `sameText_`.
  std::vector<Token> labelAt_;
  std::vector<Token> sameText_;
};

}  // namespace beamkit
