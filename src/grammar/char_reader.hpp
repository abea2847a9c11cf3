#pragma once

#include <cstdint>

#include "grammar/automaton.hpp"

namespace beamkit::grammar {

// How characters are written: as UTF-8, or as the inside of a JSON string, which adds escapes.
enum class Encoding : std::uint8_t { utf8, json };

inline constexpr char32_t lastChar = 0x10ffff;
constexpr bool isSurrogate(char32_t c) { return c >= 0xd800 && c < 0xe000; }

// The bytes in the shortest way to write a character.
std::uint32_t widthOf(char32_t c, Encoding encoding);

// Puts bytes together into characters. It refuses malformed UTF-8, and an escaped surrogate without its partner.
class CharReader {
 public:
  enum class Result : std::uint8_t { refused, partial, complete };

  // Characters that the bytes so far could become, and the bytes that this takes.
  struct Outcome {
    char32_t first, last;
    std::uint32_t bytesLeft;
  };
  struct Outcomes {
    Outcome items[11];
    int count = 0;
    const Outcome* begin() const { return items; }
    const Outcome* end() const { return items + count; }
  };

  Result read(std::uint8_t byte, Encoding encoding);
  // After `complete`. The reader is then ready for the next character.
  char32_t take();

  bool betweenChars() const { return form_ == Form::none; }
  bool inEscape() const { return form_ == Form::escape; }
  // These two are for the middle of a character.
  Outcomes outcomes() const;
  ByteSet candidates() const;

  std::uint64_t key() const { return std::uint64_t{value_} << 16 | read_ << 8 | static_cast<int>(form_); }

 private:
  // The UTF-8 forms have their length as their value.
  enum class Form : std::uint8_t { none, escape, twoBytes, threeBytes, fourBytes };

  Result readEscape(std::uint8_t byte);

  Form form_ = Form::none;
  std::uint8_t read_ = 0;
  // The bits so far. A surrogate pair holds both of its halves.
  std::uint32_t value_ = 0;
};

}  // namespace beamkit::grammar
