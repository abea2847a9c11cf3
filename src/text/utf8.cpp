#include "text/utf8.hpp"

#include <bit>
#include <cstring>

namespace beamkit {

bool Utf8Decoder::begin(std::uint8_t lead) {
  if (lead < 0xc2 || lead > 0xf4) return false;
  const int length = std::countl_one(lead);
  missing_ = static_cast<std::uint8_t>(length - 1);
  character_ = lead & 0x7fU >> length;
  lowest_ = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  highest_ = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  return true;
}

bool Utf8Decoder::resume(std::uint8_t byte) {
  if (byte < lowest_ || byte > highest_) return false;
  character_ = character_ << 6 | (byte & 0x3f);
  --missing_;
  lowest_ = 0x80;
  highest_ = 0xbf;
  return true;
}

Character detail::firstWideCharacter(std::string_view text) {
  Utf8Decoder decoder;
  std::size_t size = 1;
  if (!decoder.begin(text[0])) return {replacementCharacter, 1};
  for (; decoder.inCharacter(); ++size) {
    if (size == text.size() || !decoder.resume(text[size])) return {replacementCharacter, 1};
  }
  return {decoder.character(), size};
}

bool isUtf8(std::string_view bytes) {
  while (!bytes.empty()) {
    std::uint64_t eight = UINT64_MAX;
    if (bytes.size() >= sizeof eight) std::memcpy(&eight, bytes.data(), sizeof eight);
    if ((eight & 0x8080808080808080) == 0) {
      bytes.remove_prefix(sizeof eight);
      continue;
    }
    const auto [character, size] = firstCharacter(bytes);
    if (character == replacementCharacter && size == 1) return false;
    bytes.remove_prefix(size);
  }
  return true;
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
    const int length = 1 + (character > 0x7f) + (character > 0x7ff) + (character > 0xffff);
    const unsigned lead = length == 1 ? 0 : 0xff00U >> length;
    text += static_cast<char>(lead | character >> 6 * (length - 1));
    for (int rest = length - 2; rest >= 0; --rest) text += static_cast<char>(0x80 | (character >> 6 * rest & 0x3f));
  }
  return text;
}

}  // namespace beamkit
