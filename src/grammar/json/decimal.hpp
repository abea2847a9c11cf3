#pragma once

#include <cstdint>

namespace beamkit::grammar {

using Wide = __int128_t;

// Wide holds every number of this many digits, with room for one more.
inline constexpr int wideDigits = 36;

// 10 to a power from 0 to wideDigits + 1.
Wide powerOfTen(int power);

// mantissa × 10^exponent, exactly. The mantissa has no trailing zeros.
struct Decimal {
  Decimal() = default;
  Decimal(Wide digits, int power);

  Decimal operator-() const { return {-mantissa, exponent}; }
  bool operator<(const Decimal& other) const;
  bool operator==(const Decimal& other) const { return mantissa == other.mantissa && exponent == other.exponent; }
  // `step` is positive, and has at most 18 digits.
  bool isMultipleOf(const Decimal& step) const;
  // The floor of this × 10^power. Beyond wideDigits digits, only its sign is right.
  Wide floorAt(int power) const;

  Wide mantissa = 0;
  int exponent = 0;
  int length = 0;  // Of the mantissa, in digits.
};

}  // namespace beamkit::grammar
