#pragma once

#include <cstdint>

namespace beamkit {

// Folds a value into a hash. Every input bit reaches every output bit, so the results also serve as random numbers.
inline std::uint64_t hashWith(std::uint64_t hash, std::uint64_t value) {
  std::uint64_t mixed = hash + (value + 1) * 0x9e3779b97f4a7c15ULL;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9ULL;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebULL;
  return mixed ^ mixed >> 31;
}

// Two numbers as one value to hash.
inline std::uint64_t pairOf(std::uint32_t high, std::uint32_t low) { return std::uint64_t{high} << 32 | low; }

}  // namespace beamkit
