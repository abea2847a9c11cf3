#pragma once

#include <algorithm>
#include <cstdint>

namespace beamkit::grammar {

// The length of a text that does not exist.
inline constexpr std::uint32_t never = 1U << 30;

// The bytes that it takes to finish something. Where arithmetic cannot tell (under a negation, say), the two figures
// differ, and a search decides.
struct Cost {
  std::uint32_t least = never;  // No ending is shorter.
  std::uint32_t known = never;  // An ending of this length exists.

  static constexpr Cost exactly(std::uint32_t bytes) { return {bytes, bytes}; }
  bool possible() const { return least < never; }
  bool exact() const { return least == known; }
  Cost inDoubt() const { return {least, never}; }

  Cost operator+(Cost other) const {
    return {std::min(least + other.least, never), std::min(known + other.known, never)};
  }
  Cost operator+(std::uint32_t bytes) const { return *this + exactly(bytes); }
  Cost operator*(std::uint64_t times) const {
    const auto scale = [&](std::uint32_t bytes) {
      return static_cast<std::uint32_t>(std::min<std::uint64_t>(bytes * times, never));
    };
    return {scale(least), scale(known)};
  }
  // The cheaper of two ways.
  Cost operator|(Cost other) const { return {std::min(least, other.least), std::min(known, other.known)}; }
  Cost& operator|=(Cost other) { return *this = *this | other; }
  bool operator==(const Cost&) const = default;
};

}  // namespace beamkit::grammar
