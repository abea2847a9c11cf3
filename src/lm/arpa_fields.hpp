#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "lm/arpa_number.hpp"
#include "lm/packed_ints.hpp"

namespace beamkit {

// Reads the fields of a line of ARPA. The line must end in CR or LF, with `padding` readable bytes after that, which
// spares every loop here a bounds check.
class ArpaFields {
 public:
  static constexpr std::size_t padding = 8;

  explicit ArpaFields(const char* line) : at_(line) { skipBlanks(); }

  static bool isBreak(char byte) { return byte == '\n' || byte == '\r'; }

  const char* position() const { return at_; }
  bool atEnd() const { return isBreak(*at_); }

  // Moves past `prefix` if the rest of the line starts with it.
  bool skip(std::string_view prefix) {
    const auto [unmatched, next] = std::mismatch(prefix.begin(), prefix.end(), at_);
    if (unmatched != prefix.end()) return false;
    at_ = next;
    skipBlanks();
    return true;
  }

  void skipRest() {
    while (!atEnd()) ++at_;
  }

  // Empty at the end of the line.
  [[gnu::always_inline]] std::string_view word() {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const char* start = at_;
    for (;;) {
      // Marks the first of eight bytes that is a space or a control character.
      const auto bytes = loadUnaligned<std::uint64_t>(at_);
      const std::uint64_t low = (bytes - ones * (' ' + 1)) & ~bytes & (ones * 0x80);
      at_ += std::countr_zero(low) / 8;
      if (low == 0) continue;
      const std::string_view found(start, at_);
      if (skipSeparator()) return found;
      ++at_;
    }
  }

  // The next field, or notANumber, which leaves it unread.
  [[gnu::always_inline]] float number() {
    const char* start = at_;
    float value = notANumber;
    at_ = scanPlainNumber(start, value);
    if (skipSeparator()) [[likely]]
      return value;
    at_ = start;
    value = parseNumber(word());
    if (std::isnan(value)) at_ = start;
    return value;
  }

  // Stops growing at 32 bits, which is more than any file can bear out.
  std::optional<std::uint32_t> count() {
    const char* start = at_;
    std::uint64_t value = 0;
    for (; *at_ >= '0' && *at_ <= '9'; ++at_) value = std::min<std::uint64_t>(value * 10 + (*at_ - '0'), UINT32_MAX);
    if (at_ == start) return std::nullopt;
    skipBlanks();
    return static_cast<std::uint32_t>(value);
  }

 private:
  static bool isBlank(char byte) { return byte == ' ' || byte == '\t'; }

  // One comparison settles the usual case of a printable character.
  void skipBlanks() {
    while (static_cast<unsigned char>(*at_) <= ' ' && isBlank(*at_)) ++at_;
  }

  // Whether a field may end here.
  bool skipSeparator() {
    if (!isBlank(*at_)) return atEnd();
    ++at_;
    skipBlanks();
    return true;
  }

  const char* at_;
};

}  // namespace beamkit
