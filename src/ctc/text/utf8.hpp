#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace beamkit {

inline constexpr char32_t replacementCharacter = 0xfffd;

// Decodes a byte at a time, because a character may be spread over several byte pieces, and each hypothesis is
// somewhere of its own among them. Malformed bytes become U+FFFD.
class Utf8Decoder {
 public:
  template <class Emit>
  void push(std::string_view bytes, Emit emit) {
    for (const char raw : bytes) {
      const auto byte = static_cast<std::uint8_t>(raw);
      if (missing_ > 0 && (byte & 0xc0) == 0x80) {
        character_ = character_ << 6 | (byte & 0x3f);
        if (--missing_ == 0) emit(completed());
        continue;
      }
      flush(emit);
      if (byte < 0x80 || !begin(byte)) emit(byte < 0x80 ? byte : replacementCharacter);
    }
  }

  // Ends an unfinished character.
  template <class Emit>
  void flush(Emit emit) {
    if (missing_ > 0) emit(replacementCharacter);
    missing_ = 0;
  }

 private:
  bool begin(std::uint8_t lead);
  char32_t completed() const;

  char32_t character_ = 0;
  std::uint8_t missing_ = 0;
  std::uint8_t length_ = 0;
};

std::u32string decodeUtf8(std::string_view text);
std::string encodeUtf8(std::u32string_view characters);

}  // namespace beamkit
