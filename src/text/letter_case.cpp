#include "text/letter_case.hpp"

#include <algorithm>
#include <cwctype>

#include "text/token_bytes.hpp"
#include "text/utf8.hpp"

namespace beamkit {

// Going through upper case makes σ and ς one letter. It would do the same to i and ı, which are two.
char32_t detail::foldWideCase(char32_t character) {
  if (character == U'ı') return character;
  return character == U'İ' ? U'i' : std::towlower(std::towupper(character));
}

bool detail::wideHasCase(char32_t character) { return std::towupper(character) != std::towlower(character); }

char32_t inOtherCase(char32_t character) {
  const char32_t upper = std::towupper(character);
  return upper == character ? foldCase(character) : upper;
}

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

std::vector<Token> CaseFolder::characters(std::string_view text) const {
  std::vector<Token> characters = charactersOf(text, false);
  for (std::size_t at = 0; at < characters.size(); ++at) {
    const bool isFinalSigma = folds && keepsFinalSigma && characters[at] == U'Σ' && at > 0 &&
                              std::iswalpha(characters[at - 1]) &&
                              (at + 1 == characters.size() || !std::iswalpha(characters[at + 1]));
    characters[at] = static_cast<Token>(isFinalSigma ? U'ς' : (*this)(characters[at]));
  }
  return characters;
}

std::string CaseFolder::text(std::string_view text) const {
  if (!folds) return std::string(text);
  std::u32string folded;
  for (const Token character : characters(text)) folded += static_cast<char32_t>(character);
  return encodeUtf8(folded);
}

void CaseCensus::add(std::string_view entry) {
  if (!oneCase() || isMarker(entry)) return;
  Utf8Decoder().push(entry, [&](char32_t character) {
    hasUpper_ = hasUpper_ || std::iswupper(character);
    // Upper-case alphabets keep ß and µ, whose capitals are not in use.
    hasLower_ = hasLower_ || (std::iswlower(character) && character != U'ß' && character != U'µ');
    hasSigma_ = hasSigma_ || character == U'σ';
    hasFinalSigma_ = hasFinalSigma_ || character == U'ς';
    hasTurkishI_ = hasTurkishI_ || character == U'ı' || character == U'İ';
  });
}

}  // namespace beamkit
