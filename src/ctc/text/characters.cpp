#include "ctc/text/characters.hpp"

#include <algorithm>
#include <array>
#include <cwctype>
#include <utility>

#include "ctc/text/utf8.hpp"

namespace beamkit {
namespace {

using Range = std::pair<char32_t, char32_t>;

template <std::size_t Count>
bool within(char32_t character, const std::array<Range, Count>& ranges) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [=](Range range) { return character >= range.first && character <= range.second; });
}

}  // namespace

// Going through upper case makes σ and ς one letter.
char32_t detail::foldWideCase(char32_t character) { return std::towlower(std::towupper(character)); }

bool detail::isWidePunctuation(char32_t character) {
  // The C library counts combining marks and joiners as punctuation. The gap is for the Indic full stops.
  constexpr std::array<Range, 7> marks{{{0x300, 0x36f},
                                        {0x483, 0x489},
                                        {0x900, 0x963},
                                        {0x966, 0xdff},
                                        {0x1ab0, 0x1aff},
                                        {0x1dc0, 0x1dff},
                                        {0x200c, 0x200d}}};
  return !std::iswalnum(character) && !within(character, marks);
}

bool isUnspaced(char32_t character) {
  constexpr std::array<Range, 9> scripts{{{0xe00, 0xe7f},
                                          {0x2e80, 0x2fdf},
                                          {0x3005, 0x3007},
                                          {0x3040, 0x30ff},
                                          {0x31f0, 0x31ff},
                                          {0x3400, 0x9fff},
                                          {0xf900, 0xfaff},
                                          {0xff66, 0xff9f},
                                          {0x20000, 0x3ffff}}};
  return character >= scripts.front().first && within(character, scripts);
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

std::vector<std::string_view> splitWords(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  // The first line of a word list may bring the file's byte-order mark.
  constexpr std::string_view byteOrderMark = "\uFEFF";
  if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(spaces); start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(spaces, start), text.size());
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(spaces, end);
  }
  return words;
}

bool isMarker(std::string_view entry) {
  return entry.size() > 2 &&
         ((entry.front() == '<' && entry.back() == '>') || (entry.front() == '[' && entry.back() == ']'));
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
