#include "text/letter_case.hpp"

#include <algorithm>
#include <cwctype>

#include "text/token_bytes.hpp"
#include "text/utf8.hpp"

namespace beamkit {

// Going through upper case makes σ and ς one letter.
char32_t detail::foldWideCase(char32_t character) { return std::towlower(std::towupper(character)); }

std::vector<Token> charactersOf(std::string_view text, bool fold) {
  std::vector<Token> characters;
  characters.reserve(text.size());
  Utf8Decoder().push(text,
                     [&](char32_t character) { characters.push_back(static_cast<Token>(foldIf(fold, character))); });
  return characters;
}

std::string foldedText(std::string_view text) {
  std::u32string characters = decodeUtf8(text);
  std::transform(characters.begin(), characters.end(), characters.begin(), foldCase);
  return encodeUtf8(characters);
}

std::string capitalized(std::string_view text) {
  std::u32string characters = decodeUtf8(text);
  if (!characters.empty()) characters[0] = std::towupper(characters[0]);
  return encodeUtf8(characters);
}

void CaseCensus::add(std::string_view entry) {
  if (!oneCase() || isMarker(entry)) return;
  Utf8Decoder().push(entry, [&](char32_t character) {
    hasUpper_ = hasUpper_ || std::iswupper(character);
    // Upper-case alphabets keep ß and µ, whose capitals are not in use.
    hasLower_ = hasLower_ || (std::iswlower(character) && character != U'ß' && character != U'µ');
  });
}

}  // namespace beamkit
