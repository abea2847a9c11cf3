#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace beamkit {

static_assert(std::endian::native == std::endian::little, "Packed values and model files are little-endian.");

template <class T>
T loadUnaligned(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

// An array of integers that each take only as many bits as the largest needs.
class PackedInts {
 public:
  PackedInts() = default;

  // `count` zeros, with room in each for values up to `largest`.
  PackedInts(std::uint32_t largest, std::size_t count)
      : width_(std::bit_width(largest)), mask_((std::uint64_t{1} << width_) - 1) {
    grow(count);
  }

  // Whole 64-bit words and a spare one, so that one load reaches any value.
  static std::uint64_t byteSize(std::uint32_t largest, std::uint64_t count) {
    return (((count * std::bit_width(largest)) + 63) / 64 * 8) + 8;
  }

  // Adds zeros up to `count` values, and allocates no more than those need.
  void grow(std::size_t count) {
    const auto size = static_cast<std::size_t>(byteSize(static_cast<std::uint32_t>(mask_), count));
    bytes_.reserve(size);
    bytes_.resize(size);
  }

  std::uint32_t operator[](std::size_t index) const {
    const std::uint64_t bit = std::uint64_t{index} * width_;
    return static_cast<std::uint32_t>((loadUnaligned<std::uint64_t>(bytes_.data() + (bit / 8)) >> (bit % 8)) & mask_);
  }

  void set(std::size_t index, std::uint32_t value) {
    const std::uint64_t bit = std::uint64_t{index} * width_;
    char* at = bytes_.data() + (bit / 8);
    const std::uint64_t others = loadUnaligned<std::uint64_t>(at) & ~(mask_ << (bit % 8));
    const std::uint64_t word = others | (std::uint64_t{value} << (bit % 8));
    std::memcpy(at, &word, sizeof word);
  }

  // In the ascending range [begin, end), the first index whose value is at least `value`.
  std::uint32_t lowerBound(std::uint32_t begin, std::uint32_t end, std::uint32_t value) const {
    if (begin == end) return begin;
    // Compiles to selects: the comparisons are too close to coin tosses for a branch.
    for (std::uint32_t size = end - begin; size > 1; size -= size / 2) {
      const std::uint32_t middle = begin + (size / 2);
      begin = (*this)[middle] <= value ? middle : begin;
    }
    return begin + ((*this)[begin] < value ? 1 : 0);
  }

  std::span<const char> bytes() const { return bytes_; }

 private:
  std::vector<char> bytes_;
  std::uint32_t width_ = 0;
  std::uint64_t mask_ = 0;
};

}  // namespace beamkit
