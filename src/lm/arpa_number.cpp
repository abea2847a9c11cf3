#include "lm/arpa_number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>

namespace beamkit {
namespace {

bool isMinusInfinity(std::string_view field) {
  const auto spells = [field](std::string_view name) {
    return std::ranges::equal(field, name, {}, [](char letter) { return letter < 'A' ? letter : letter | 0x20; });
  };
  return spells("-inf") || spells("-infinity");
}

}  // namespace

// Takes only the scanner from fast_float. Its exact rounding would add 17 kB to the package, and scaling in a double
// is already far more precise than the float that is kept.
[[gnu::noinline]] float parseNumber(std::string_view field) {
  using Format = fast_float::chars_format;
  if (field.empty()) return notANumber;
  const char* end = field.data() + field.size();
  const auto scanned = fast_float::parse_number_string<false>(
      std::to_address(field.begin()), end, fast_float::parse_options(Format::general | Format::allow_leading_plus));
  if (!scanned.valid || scanned.lastmatch != end) {
    return isMinusInfinity(field) ? -std::numeric_limits<float>::infinity() : notANumber;
  }
  constexpr int step = powersOfTen.size() - 1;
  auto size = static_cast<double>(scanned.mantissa);
  // Beyond 100 either way, a float is already zero or infinite.
  auto decimals = static_cast<int>(-std::clamp<std::int64_t>(scanned.exponent, -100, 100));
  for (; decimals < 0; decimals += step) size *= powersOfTen[step];
  for (; decimals > step; decimals -= step) size /= powersOfTen[step];
  size /= powersOfTen[decimals];
  return static_cast<float>(scanned.negative ? -size : size);
}

}  // namespace beamkit
