#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "grammar/json/decimal.hpp"

namespace beamkit::grammar {

// The start of a JSON number.
struct NumberText {
  static constexpr int mostDigits = 20;  // On each side of the point.
  static constexpr int mostExponentDigits = 3;
  enum class Part : std::uint8_t { whole, fraction, exponent };

  // False if JSON's syntax or the limits above forbid the byte.
  bool read(std::uint8_t byte);
  bool complete() const;
  Decimal value() const;
  std::uint64_t key() const;

  // The first wideDigits digits. Of those after them, only whether any is not zero matters.
  Wide digits() const { return std::bit_cast<Wide>(halves); }
  // A Wide would need more alignment than the allocator gives cheaply.
  std::array<std::uint64_t, 2> halves{};
  bool hasTail = false;
  bool negative = false;
  Part part = Part::whole;
  std::uint8_t wholeDigits = 0, fractionDigits = 0, exponentDigits = 0;
  std::uint8_t exponentSign = 0;
  std::uint16_t exponent = 0;
};

// Of a well-formed number.
Decimal decimalOf(std::string_view text);

struct Bound {
  Decimal value;
  bool exclusive = false;
};

// A set of numbers.
struct NumberRule {
  bool allows(const Decimal& value) const;
  // The fewest bytes that make the text a number of the set, or `never`. An exponent is not counted on before it has
  // begun: a model that writes 150 where the most is 120 must not be left with 150e-1 as its only way on.
  std::uint32_t bytesToFinish(const NumberText& text) const;

  Bound min, max;
  Decimal step;  // Zero if there is none.
  std::vector<Decimal> nonSteps;
  // Written without a point or an exponent.
  bool digitsOnly = false;
};

}  // namespace beamkit::grammar
