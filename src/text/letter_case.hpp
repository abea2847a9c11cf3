#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/types.hpp"

// Beyond ASCII these use the C library's tables. WebAssembly's always knows Unicode; a native one needs a UTF-8 locale.
namespace beamkit {

namespace detail {
char32_t foldWideCase(char32_t character);
bool wideHasCase(char32_t character);
}  // namespace detail

inline char32_t foldCase(char32_t character) {
  if (character >= 0x80) return detail::foldWideCase(character);
  return character - U'A' < 26 ? character + (U'a' - U'A') : character;
}

inline bool hasCase(char32_t character) {
  return character >= 0x80 ? detail::wideHasCase(character) : (character | 0x20) - U'a' < 26;
}

inline char32_t foldIf(bool fold, char32_t character) { return fold ? foldCase(character) : character; }

// The character itself if it has no other.
char32_t inOtherCase(char32_t character);

// The code points of UTF-8 text, as tokens for a trie.
std::vector<Token> charactersOf(std::string_view text, bool fold);
std::string foldedText(std::string_view text);
// The text with a capital first letter, as at the start of a sentence.
std::string capitalized(std::string_view text);

// Makes the cases of a letter equal, by the rules of one alphabet. A default one changes nothing.
struct CaseFolder {
  bool folds = false;
  // The alphabet has both σ and ς, so they are two letters.
  bool keepsFinalSigma = false;
  // As in Turkish, I is the capital of ı.
  bool hasDotlessI = false;

  char32_t operator()(char32_t character) const {
    if (!folds || (keepsFinalSigma && character == U'ς')) return character;
    return hasDotlessI && character == U'I' ? U'ı' : foldCase(character);
  }

  // These see the whole text, so they know where Σ ends a word and stands for ς.
  std::vector<Token> characters(std::string_view text) const;
  std::string text(std::string_view text) const;
};

// Finds out whether a set of labels or words has letters of only one case.
class CaseCensus {
 public:
  void add(std::string_view entry);
  bool oneCase() const { return !(hasUpper_ && hasLower_); }
  // For matching a text with the entries: it folds only if they have one case.
  CaseFolder folder() const { return {oneCase(), hasSigma_ && hasFinalSigma_, hasTurkishI_}; }

 private:
  bool hasUpper_ = false;
  bool hasLower_ = false;
  bool hasSigma_ = false;
  bool hasFinalSigma_ = false;
  bool hasTurkishI_ = false;
};

}  // namespace beamkit
