#pragma once

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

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

  // Takes only the scanner from fast_float. Its exact rounding would add 17 kB to the package, and
  // scaling in a double is already some 29 bits more precise than the float that is kept.
  std::optional<float> number() {
    const auto scanned = fast_float::parse_number_string<false>(at_, end_, numberFormat);
    if (!scanned.valid || !isSeparator(*scanned.lastmatch)) [[unlikely]]
      return minusInfinity();
    at_ = scanned.lastmatch;
    skipBlanks();
    const double size = scale(static_cast<double>(scanned.mantissa), scanned.exponent);
    return static_cast<float>(scanned.negative ? -size : size);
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
  static constexpr fast_float::parse_options numberFormat{fast_float::chars_format::general |
                                                          fast_float::chars_format::allow_leading_plus};

  static double scale(double mantissa, std::int64_t exponent) {
    static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    constexpr int step = powers.size() - 1;
    // Beyond 100 either way, a float is already zero or infinite.
    auto down = static_cast<int>(-std::clamp<std::int64_t>(exponent, -100, 100));
    for (; down < 0; down += step) mantissa *= powers[step];
    for (; down > step; down -= step) mantissa /= powers[step];
    return mantissa / powers[down];
  }

  // As C, R and Java, among others, print the logarithm of zero.
  [[gnu::cold, gnu::noinline]] std::optional<float> minusInfinity() {
    const std::string_view text = ArpaFields(*this).word();
    const auto spells = [text](std::string_view name) {
      return std::ranges::equal(text, name, {}, [](char letter) { return letter | 0x20; });
    };
    if (!spells("-inf") && !spells("-infinity")) return std::nullopt;
    word();
    return -std::numeric_limits<float>::infinity();
  }

  static bool isBlank(char byte) { return byte == ' ' || byte == '\t'; }
  static bool isSeparator(char byte) { return isBlank(byte) || isBreak(byte); }

  void skipBlanks() {
    while (isBlank(*at_)) ++at_;
  }

  const char* at_;
  const char* end_;
};

}  // namespace beamkit
