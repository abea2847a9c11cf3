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

}  // namespace beamkit
