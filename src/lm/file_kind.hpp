#pragma once

#include <cstddef>
#include <string_view>

namespace beamkit {

inline constexpr std::string_view binaryMagic =
    "\x89"
    "beamLM\n";

// The longest signature that rejectForeignFile looks for fits in this many bytes.
inline constexpr std::size_t signatureSize = 32;

// Fails, with the remedy, if a file's first bytes show it to be something that is often mistaken
// for a model: an archive, a KenLM binary, a failed download.
[[gnu::cold]] void rejectForeignFile(std::string_view start);

}  // namespace beamkit
