#include "lm/utf8_check.hpp"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "lm/packed_ints.hpp"

namespace beamkit {

bool isUtf8(std::string_view bytes) {
  constexpr std::array<std::uint32_t, 5> smallestOfSize{0, 0, 0x80, 0x800, 0x10000};
  for (std::size_t at = 0; at < bytes.size();) {
    if (bytes.size() - at >= 8 && (loadUnaligned<std::uint64_t>(&bytes[at]) & 0x8080808080808080) == 0) {
      at += 8;
      continue;
    }
    const auto lead = static_cast<unsigned char>(bytes[at++]);
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    if (size == 0) continue;
    if (size == 1 || size > 4 || bytes.size() - at < size - 1) return false;
    std::uint32_t point = lead & (0x7FU >> size);
    for (std::size_t i = 1; i < size; ++i) {
      const auto next = static_cast<unsigned char>(bytes[at++]);
      if ((next & 0xC0) != 0x80) return false;
      point = (point << 6) | (next & 0x3FU);
    }
    if (point < smallestOfSize[size] || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) return false;
  }
  return true;
}

}  // namespace beamkit
