#include "grammar/json/decimal.hpp"

#include <algorithm>
#include <array>

namespace beamkit::grammar {

Wide powerOfTen(int power) {
  static const std::array<Wide, wideDigits + 2> powers = [] {
    std::array<Wide, wideDigits + 2> all{1};
    for (std::size_t at = 1; at < all.size(); ++at) all[at] = 10 * all[at - 1];
    return all;
  }();
  return powers[power];
}

Decimal::Decimal(Wide digits, int power) : mantissa(digits), exponent(digits == 0 ? 0 : power) {
  for (; mantissa != 0 && mantissa % 10 == 0; mantissa /= 10) ++exponent;
  while (length <= wideDigits && powerOfTen(length) <= std::max(mantissa, -mantissa)) ++length;
}

bool Decimal::operator<(const Decimal& other) const {
  if (mantissa == 0 || other.mantissa == 0 || (mantissa < 0) != (other.mantissa < 0)) return mantissa < other.mantissa;
  const int longer = (length + exponent) - (other.length + other.exponent);
  if (longer != 0) return (longer < 0) == (mantissa > 0);
  const int common = std::max(length, other.length);
  return mantissa * powerOfTen(common - length) < other.mantissa * powerOfTen(common - other.length);
}

bool Decimal::isMultipleOf(const Decimal& step) const {
  if (mantissa == 0) return true;
  if (exponent < step.exponent) return false;
  const auto divisor = static_cast<std::uint64_t>(step.mantissa);
  auto remainder = static_cast<std::uint64_t>(std::max(mantissa, -mantissa) % divisor);
  for (int power = step.exponent; power < exponent && remainder != 0; ++power) remainder = remainder * 10 % divisor;
  return remainder == 0;
}

Wide Decimal::floorAt(int power) const {
  const int shift = exponent + power;
  if (mantissa == 0) return 0;
  if (shift + length > wideDigits) return mantissa < 0 ? -powerOfTen(wideDigits + 1) : powerOfTen(wideDigits + 1);
  if (shift >= 0) return mantissa * powerOfTen(shift);
  return mantissa / powerOfTen(std::min(-shift, wideDigits + 1)) - (mantissa < 0 ? 1 : 0);
}

}  // namespace beamkit::grammar
