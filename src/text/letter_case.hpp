#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/types.hpp"

// Beyond ASCII these use the C library's tables. WebAssembly's always knows Unicode; a native one needs a UTF-8 locale.
namespace beamkit {

namespace detail {
char32_t foldWideCase(char32_t character);
}  // namespace detail

inline char32_t foldCase(char32_t character) {
  if (character >= 0x80) return detail::foldWideCase(character);
  return character - U'A' < 26 ? character + (U'a' - U'A') : character;
}

inline char32_t foldIf(bool fold, char32_t character) { return fold ? foldCase(character) : character; }

// The code points of UTF-8 text, as tokens for a trie.
std::vector<Token> charactersOf(std::string_view text, bool fold);
std::string foldedText(std::string_view text);
// The text with a capital first letter, as at the start of a sentence.
std::string capitalized(std::string_view text);

// Finds out whether a set of labels or words has letters of only one case.
class CaseCensus {
 public:
  void add(std::string_view entry);
  bool oneCase() const { return !(hasUpper_ && hasLower_); }

 private:
  bool hasUpper_ = false;
  bool hasLower_ = false;
};

}  // namespace beamkit
