#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <string_view>

#include "lm/packed_ints.hpp"

namespace beamkit {

inline constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

inline constexpr std::array powersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                        1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

// A whole field as a decimal number or minus infinity, in any spelling; otherwise notANumber.
float parseNumber(std::string_view field);

// Nearly every number in a file is like 0 or -1.2345678, and a general parser spends more on those than the reader
// does on all else. This reads as much of `text` as has that form, eight digits at once, and returns where it ends.
// It may look eight bytes past that.
[[gnu::always_inline]] inline const char* scanPlainNumber(const char* text, float& value) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  const auto digit = [](char byte) { return static_cast<unsigned>(byte - '0'); };
  const bool negative = *text == '-';
  const char* at = text + (negative ? 1 : 0);
  std::int64_t mantissa = digit(*at);
  if (mantissa > 9) return text;
  unsigned decimals = 0;
  if (*++at == '.') {
    std::uint64_t digits = loadUnaligned<std::uint64_t>(++at) ^ (ones * '0');
    const std::uint64_t others = ((digits + ones * (0x80 - 10)) | digits) & (ones * 0x80);
    // Zeros take the place of whatever follows the digits.
    digits &= ((others & -others) >> 7) - 1;
    digits = (digits * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    digits = (digits * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    mantissa = mantissa * 100'000'000 + static_cast<std::int64_t>(digits * (10'000ULL << 32 | 1) >> 32);
    at += std::countr_zero(others) / 8;
    for (decimals = 8; digit(*at) <= 9 && decimals + 1 < powersOfTen.size(); ++decimals)
      mantissa = mantissa * 10 + digit(*at++);
  }
  value = static_cast<float>(static_cast<double>(negative ? -mantissa : mantissa) / powersOfTen[decimals]);
  return at;
}

}  // namespace beamkit
