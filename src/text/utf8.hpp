#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace beamkit {

inline constexpr char32_t replacementCharacter = 0xfffd;

inline bool continuesCharacter(char byte) { return (byte & 0xc0) == 0x80; }

// Decodes a byte at a time, because a character may be spread over several tokens, and each hypothesis is somewhere of
// its own among them. Malformed bytes become U+FFFD, as many times as they do in JavaScript and Python.
class Utf8Decoder {
 public:
  template <class Emit>
  void push(std::string_view bytes, Emit emit) {
    for (const char raw : bytes) {
      const auto byte = static_cast<std::uint8_t>(raw);
      if (missing_ > 0 && resume(byte)) {
        if (missing_ == 0) emit(character_);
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

  bool inCharacter() const { return missing_ > 0; }
  bool operator==(const Utf8Decoder&) const = default;

  // The steps of `push`. Each returns false, and changes nothing, if the byte cannot stand there.
  bool begin(std::uint8_t lead);
  bool resume(std::uint8_t byte);
  // Valid once `resume` has completed one.
  char32_t character() const { return character_; }

 private:
  char32_t character_ = 0;
  std::uint8_t missing_ = 0;
  // The range of the next byte. It rules out overlong forms, surrogates and anything past U+10FFFF.
  std::uint8_t lowest_ = 0;
  std::uint8_t highest_ = 0;
};

struct Character {
  char32_t value;
  std::size_t size;
};

namespace detail {
Character firstWideCharacter(std::string_view text);
}  // namespace detail

// Of a text that is not empty. If its start is malformed: U+FFFD, with a size of one byte.
inline Character firstCharacter(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text[0]);
  return lead < 0x80 ? Character{lead, 1} : detail::firstWideCharacter(text);
}

// Whether the bytes are well-formed UTF-8: no overlong form, surrogate or cut character.
bool isUtf8(std::string_view bytes);

std::u32string decodeUtf8(std::string_view text);
std::string encodeUtf8(std::u32string_view characters);

}  // namespace beamkit
