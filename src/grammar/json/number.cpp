#include "grammar/json/number.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/hash.hpp"
#include "grammar/cost.hpp"

namespace beamkit::grammar {

using Part = NumberText::Part;

bool NumberText::read(std::uint8_t byte) {
  if (byte == '.' || byte == 'e' || byte == 'E') {
    const Part next = byte == '.' ? Part::fraction : Part::exponent;
    if (!complete() || part >= next) return false;
    part = next;
    return true;
  }
  if (byte == '-' && wholeDigits == 0) return !std::exchange(negative, true);
  if (byte == '-' || byte == '+') {
    return part == Part::exponent && exponentDigits == 0 && std::exchange(exponentSign, byte) == 0;
  }
  const int digit = byte - '0';
  if (digit < 0 || digit > 9) return false;
  if (part == Part::exponent) {
    exponent = static_cast<std::uint16_t>(10 * exponent + digit);
    return ++exponentDigits <= mostExponentDigits;
  }
  if (part == Part::whole && wholeDigits == 1 && digits() == 0) return false;
  if (wholeDigits + fractionDigits < wideDigits) {
    halves = std::bit_cast<decltype(halves)>(10 * digits() + digit);
  } else if (digit != 0) {
    hasTail = true;
  }
  return ++(part == Part::whole ? wholeDigits : fractionDigits) <= mostDigits;
}

bool NumberText::complete() const {
  return (part == Part::whole ? wholeDigits : part == Part::fraction ? fractionDigits : exponentDigits) > 0;
}

Decimal NumberText::value() const {
  const int power =
      (exponentSign == '-' ? -exponent : exponent) - std::min<int>(fractionDigits, wideDigits - wholeDigits);
  const Wide mantissa = 10 * digits() + (hasTail ? 1 : 0);
  return {negative ? -mantissa : mantissa, power - 1};
}

std::uint64_t NumberText::key() const {
  std::uint64_t form = exponent << 4 | static_cast<int>(part) << 2 | (negative ? 2 : 0) | (hasTail ? 1 : 0);
  for (const std::uint8_t field : {wholeDigits, fractionDigits, exponentDigits, exponentSign}) form = form << 8 | field;
  return hashWith(hashWith(form, halves[0]), halves[1]);
}

Decimal decimalOf(std::string_view text) {
  NumberText number;
  for (const char byte : text) number.read(static_cast<std::uint8_t>(byte));
  return number.value();
}

bool NumberRule::allows(const Decimal& value) const {
  if (min.exclusive ? !(min.value < value) : value < min.value) return false;
  if (max.exclusive ? !(value < max.value) : max.value < value) return false;
  if (step.mantissa != 0 && !value.isMultipleOf(step)) return false;
  return std::ranges::none_of(nonSteps, [&](const Decimal& other) { return value.isMultipleOf(other); });
}

namespace {

bool isAllowed(const NumberRule& rule, const NumberText& text) {
  // A double would hold anything smaller as 0.
  constexpr int leastPower = -322;
  if (!text.complete()) return false;
  const Decimal value = text.value();
  return value.length + value.exponent >= leastPower && rule.allows(value);
}

bool hasExponentOfLength(const NumberRule& rule, const NumberText& text, std::uint32_t bytes) {
  if (bytes == 0) return isAllowed(rule, text);
  return std::ranges::any_of(std::string_view("0123456789-"), [&](char byte) {
    NumberText longer = text;
    return longer.read(byte) && hasExponentOfLength(rule, longer, bytes - 1);
  });
}

// Looks for allowed numbers of one sign. It counts in units of the last decimal place.
class DigitSearch {
 public:
  DigitSearch(const NumberRule& rule, bool negative)
      : rule_(rule),
        negative_(negative),
        least_(negative ? -rule.max.value : rule.min.value),
        most_(negative ? -rule.min.value : rule.max.value) {}

  bool startsAboveMost(Wide first, int places) const { return first > most_.floorAt(places); }
  bool endsBelowLeast(Wide end, int places) const { return end <= least_.floorAt(places); }

  // From `first` up to `end`.
  bool findsOne(Wide first, Wide end, int places) const {
    const Wide stride = strideAt(places);
    end = std::min(end, most_.floorAt(places) + 1);
    Wide candidate = (std::max(first, least_.floorAt(places)) + stride - 1) / stride * stride;
    // Only a bound or a multiple of a non-step can fail, and those do not come in long runs unless all fail.
    for (int tries = 0; tries < 32 && candidate < end; ++tries, candidate += stride) {
      if (rule_.allows({negative_ ? -candidate : candidate, -places})) return true;
    }
    return false;
  }

 private:
  // The least number of units that is a multiple of the step.
  Wide strideAt(int places) const {
    if (rule_.step.mantissa == 0) return 1;
    if (rule_.step.exponent + places >= 0) return rule_.step.floorAt(places);
    auto stride = static_cast<std::uint64_t>(rule_.step.mantissa);
    for (int power = rule_.step.exponent + places; power < 0; ++power) stride /= std::gcd(stride, 10U);
    return stride;
  }

  const NumberRule& rule_;
  bool negative_;
  Decimal least_, most_;
};

std::uint32_t digitsToFinish(const NumberRule& rule, const NumberText& text) {
  const DigitSearch search(rule, text.negative);
  const bool fresh = text.wholeDigits == 0;
  const bool hasPoint = text.part == Part::fraction;
  const int mostAdded = hasPoint || (!fresh && text.digits() == 0) ? 0 : NumberText::mostDigits - text.wholeDigits;
  int best = never;
  for (int added = fresh ? 1 : 0; added <= mostAdded && added < best; ++added) {
    const Wide first = fresh && added > 1 ? powerOfTen(added - 1) : text.digits() * powerOfTen(added);
    const Wide end = (text.digits() + 1) * powerOfTen(added);
    const int mostPlaces =
        rule.digitsOnly ? 0 : std::min(NumberText::mostDigits, wideDigits - text.wholeDigits - added);
    if (search.startsAboveMost(first, text.fractionDigits)) break;
    if (search.endsBelowLeast(end, text.fractionDigits)) continue;
    for (int places = std::max<int>(text.fractionDigits, hasPoint ? 1 : 0); places <= mostPlaces; ++places) {
      const int morePlaces = places - text.fractionDigits;
      const int bytes = added + morePlaces + (places > 0 && !hasPoint ? 1 : 0);
      if (bytes >= best) break;
      if (search.findsOne(first * powerOfTen(morePlaces), end * powerOfTen(morePlaces), places)) best = bytes;
    }
  }
  return best;
}

}  // namespace

std::uint32_t NumberRule::bytesToFinish(const NumberText& text) const {
  if (digitsOnly && text.part != Part::whole) return never;
  // Where no number is negative, a model that wants one must not be led to write -0.
  if (text.negative && min.value.mantissa >= 0) return never;
  if (isAllowed(*this, text)) return 0;
  if (text.part == Part::exponent) {
    for (std::uint32_t bytes = 1; bytes <= 1 + NumberText::mostExponentDigits; ++bytes) {
      if (hasExponentOfLength(*this, text, bytes)) return bytes;
    }
    return never;
  }
  const std::uint32_t bytes = digitsToFinish(*this, text);
  NumberText negated = text;
  return negated.read('-') ? std::min(bytes, 1 + bytesToFinish(negated)) : bytes;
}

}  // namespace beamkit::grammar
