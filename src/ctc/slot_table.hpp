#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace beamkit {

// Finds a slot of the beam by a 64-bit hash. It is filled anew for a frame, which an open table does fastest.
class SlotTable {
 public:
  static constexpr std::uint32_t absent = UINT32_MAX;

  void reset(std::size_t slots) {
    places_.assign(std::bit_ceil(4 * slots), absent);
    if (hashes_.size() < slots) hashes_.resize(2 * slots);
  }

  std::uint32_t find(std::uint64_t hash) const { return places_[placeOf(hash)]; }

  // Replaces any slot that had the hash.
  void put(std::uint64_t hash, std::uint32_t slot) {
    places_[placeOf(hash)] = slot;
    hashes_[slot] = hash;
  }

 private:
  std::size_t placeOf(std::uint64_t hash) const {
    const std::size_t mask = places_.size() - 1;
    std::size_t place = hash & mask;
    while (places_[place] != absent && hashes_[places_[place]] != hash) place = (place + 1) & mask;
    return place;
  }

  std::vector<std::uint32_t> places_;
  std::vector<std::uint64_t> hashes_;
};

}  // namespace beamkit
