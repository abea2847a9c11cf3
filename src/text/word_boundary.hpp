#pragma once

// Beyond ASCII these use the C library's tables, as letter_case.hpp does.
namespace beamkit {

namespace detail {
bool isWidePunctuation(char32_t character);
}  // namespace detail

// Anything that is not part of a word: symbols and spaces too.
inline bool isPunctuation(char32_t character) {
  if (character >= 0x80) return detail::isWidePunctuation(character);
  return (character | 0x20) - U'a' >= 26 && character - U'0' >= 10;
}

inline bool isDigit(char32_t character) { return character - U'0' < 10; }

// Of a script that is written without spaces between words, such as Han, kana, Thai, Lao, Khmer or Myanmar.
bool isUnspaced(char32_t character);

// Whether there is a word boundary on each side of the character.
inline bool standsAlone(char32_t character) {
  return isPunctuation(character) || (character >= 0x80 && isUnspaced(character));
}

}  // namespace beamkit
