#include "ctc/text/utf8.hpp"

#include <bit>

namespace beamkit {
namespace {

int encodedLength(char32_t character) { return 1 + (character > 0x7f) + (character > 0x7ff) + (character > 0xffff); }

}  // namespace

bool Utf8Decoder::begin(std::uint8_t lead) {
  if (lead < 0xc2 || lead > 0xf4) return false;
  length_ = static_cast<std::uint8_t>(std::countl_one(lead));
  missing_ = length_ - 1;
  character_ = lead & 0x7fU >> length_;
  return true;
}

char32_t Utf8Decoder::completed() const {
  const bool surrogate = character_ >= 0xd800 && character_ <= 0xdfff;
  return surrogate || character_ > 0x10ffff || encodedLength(character_) != length_ ? replacementCharacter : character_;
}

std::u32string decodeUtf8(std::string_view text) {
  std::u32string characters;
  const auto append = [&](char32_t character) { characters += character; };
  Utf8Decoder decoder;
  decoder.push(text, append);
  decoder.flush(append);
  return characters;
}

std::string encodeUtf8(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) {
    const int length = encodedLength(character);
    const unsigned lead = length == 1 ? 0 : 0xff00U >> length;
    text += static_cast<char>(lead | character >> 6 * (length - 1));
    for (int rest = length - 2; rest >= 0; --rest) text += static_cast<char>(0x80 | (character >> 6 * rest & 0x3f));
  }
  return text;
}

}  // namespace beamkit
