#pragma once

#include <fast_float/fast_float.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <system_error>

#include "lm/packed_ints.hpp"

namespace beamkit {

// Reads the fields of a line of ARPA. The line must end in CR or LF, with `padding` readable bytes
// after that, which spares every loop here a bounds check.
class ArpaFields {
 public:
  static constexpr std::size_t padding = 8;

  // `end` is anywhere past the line's break.
  ArpaFields(const char* line, const char* end) : at_(line), end_(end) { skipBlanks(); }

  static bool isBreak(char byte) { return byte == '\n' || byte == '\r'; }

  const char* position() const { return at_; }
  bool atEnd() const { return isBreak(*at_); }

  // Moves past `prefix` if the rest of the line starts with it.
  bool skip(std::string_view prefix) {
    if (!std::string_view(at_, end_).starts_with(prefix)) return false;
    at_ += prefix.size();
    skipBlanks();
    return true;
  }

  void skipRest() {
    while (!atEnd()) ++at_;
  }

  // Empty at the end of the line.
  std::string_view word() {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const char* start = at_;
    for (;;) {
      // Marks the first of eight bytes that is a space or a control character.
      const auto bytes = loadUnaligned<std::uint64_t>(at_);
      const std::uint64_t low = (bytes - (ones * (' ' + 1))) & ~bytes & (ones * 0x80);
      at_ += std::countr_zero(low) / 8;
      if (low == 0) continue;
      if (isSeparator(*at_)) break;
      ++at_;
    }
    const std::string_view found(start, at_);
    skipBlanks();
    return found;
  }

  std::optional<float> number() {
    // Through a double, because the fast path for floats ends at seven digits and lmplz writes eight.
    double value = 0;
    const auto [next, error] = fast_float::from_chars(at_ + (*at_ == '+' ? 1 : 0), end_, value);
    if (error == std::errc::invalid_argument || !isSeparator(*next)) return std::nullopt;
    at_ = next;
    skipBlanks();
    return static_cast<float>(value);
  }

  // Stops growing past 32 bits, which is more than any file can bear out.
  std::optional<std::uint32_t> count() {
    const char* start = at_;
    std::uint64_t value = 0;
    for (; *at_ >= '0' && *at_ <= '9'; ++at_) value = std::min<std::uint64_t>((value * 10) + (*at_ - '0'), UINT32_MAX);
    if (at_ == start) return std::nullopt;
    skipBlanks();
    return static_cast<std::uint32_t>(value);
  }

 private:
  static bool isBlank(char byte) { return byte == ' ' || byte == '\t'; }
  static bool isSeparator(char byte) { return isBlank(byte) || isBreak(byte); }

  void skipBlanks() {
    while (isBlank(*at_)) ++at_;
  }

  const char* at_;
  const char* end_;
};

}  // namespace beamkit
