#pragma once

#include <string_view>
#include <vector>

#include "text/utf8.hpp"

namespace beamkit {

inline bool isLineBreak(char32_t character) {
  return (character >= U'\n' && character <= U'\r') || character == 0x85 || character == 0x2028 || character == 0x2029;
}

// Unicode's white space, and the byte-order mark that the first line of a file may bring.
inline bool isSpace(char32_t character) {
  if (character > U' ' && character < 0x85) return false;
  return character == U' ' || character == U'\t' || isLineBreak(character) || character == 0xa0 ||
         character == 0x1680 || (character >= 0x2000 && character <= 0x200a) || character == 0x202f ||
         character == 0x205f || character == 0x3000 || character == 0xfeff;
}

// Cuts a text at each white-space character, and calls `visit(part, space)` with what came before it, which may be
// empty. The text's end counts as a line break.
template <class Visit>
void cutAtSpaces(std::string_view text, Visit visit) {
  std::size_t start = 0;
  for (std::size_t at = 0; at < text.size();) {
    const auto [character, size] = firstCharacter(text.substr(at));
    if (isSpace(character)) {
      visit(text.substr(start, at - start), character);
      start = at + size;
    }
    at += size;
  }
  visit(text.substr(start), U'\n');
}

// The parts of a text between runs of white space.
std::vector<std::string_view> splitWords(std::string_view text);

}  // namespace beamkit
