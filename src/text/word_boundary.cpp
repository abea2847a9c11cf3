#include "text/word_boundary.hpp"

#include <algorithm>
#include <array>
#include <cwctype>
#include <utility>

namespace beamkit {
namespace {

using Range = std::pair<char32_t, char32_t>;

template <std::size_t Count>
bool within(char32_t character, const std::array<Range, Count>& ranges) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [=](Range range) { return character >= range.first && character <= range.second; });
}

}  // namespace

bool detail::isWidePunctuation(char32_t character) {
  // The C library counts many combining marks, and joiners, as punctuation.
  static constexpr std::array<Range, 23> marks{{
      {0x300, 0x36f},   {0x483, 0x489},                                        // Latin, Greek and Cyrillic
      {0x591, 0x5bd},                                                          // Hebrew
      {0x610, 0x61a},   {0x64b, 0x65f},   {0x6df, 0x6e8},   {0x6ea, 0x6ed},    // Arabic
      {0x900, 0x963},   {0x966, 0xdff},                                        // Indic, without the full stops
      {0xe47, 0xe4e},   {0xec8, 0xecd},   {0xf71, 0xf84},                      // Thai, Lao and Tibetan
      {0x102b, 0x103e}, {0x17b4, 0x17d3}, {0x1a60, 0x1a7f},                    // Myanmar, Khmer and Tai Tham
      {0x1b34, 0x1b44}, {0xa9b3, 0xa9c0}, {0x3099, 0x309a},                    // Balinese, Javanese and kana
      {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x20d0, 0x20ff}, {0xfe20, 0xfe2f},  // Any script
      {0x200c, 0x200d},                                                        // Joiners
  }};
  return !std::iswalnum(character) && !within(character, marks);
}

bool isUnspaced(char32_t character) {
  static constexpr std::array<Range, 18> scripts{{
      {0xe00, 0x109f},  // Thai, Lao, Tibetan and Myanmar
      {0x1780, 0x17ff},
      {0x1950, 0x19ff},
      {0x1a20, 0x1aaf},
      {0xaa60, 0xaadf},  // Khmer and the Tai scripts
      {0x1b00, 0x1b7f},
      {0xa980, 0xa9ff},
      {0xa000, 0xa4cf},  // Balinese, Javanese and Yi
      {0x3040, 0x312f},
      {0x31a0, 0x31bf},
      {0x31f0, 0x31ff},
      {0xff66, 0xff9f},    // Kana and Bopomofo
      {0x1b000, 0x1b16f},  // Old kana
      {0x2e80, 0x2fdf},
      {0x3005, 0x3007},
      {0x3400, 0x9fff},
      {0xf900, 0xfaff},  // Han
      {0x20000, 0x3ffff},
  }};
  return character >= scripts.front().first && within(character, scripts);
}

}  // namespace beamkit
