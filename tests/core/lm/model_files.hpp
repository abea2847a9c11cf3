#pragma once

// Whole files in and out of the model's piecewise readers, for the tests and the fuzzers.

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "lm/arpa_reader.hpp"
#include "lm/binary_format.hpp"

namespace beamkit::testing {

inline NgramModel fromArpa(std::string_view text, std::size_t chunkSize = 4096) {
  ArpaReader reader;
  for (std::size_t at = 0; at < text.size(); at += chunkSize) reader.feed(text.substr(at, chunkSize));
  return reader.finish();
}

inline std::string toBinary(const NgramModel& model) {
  const BinaryHeader header = binaryHeader(model);
  std::string file(reinterpret_cast<const char*>(&header), sizeof header);
  for (const auto array : binaryArrays(model)) file.append(array.begin(), array.end());
  return file;
}

inline NgramModel fromBinary(std::string_view file) {
  BinaryReader reader(file.substr(0, sizeof(BinaryHeader)), file.size());
  file.remove_prefix(sizeof(BinaryHeader));
  for (const auto array : reader.arrays()) {
    std::ranges::copy(file.substr(0, array.size()), array.begin());
    file.remove_prefix(array.size());
  }
  return reader.finish();
}

// The file with a checksum that fits it, as a crafted file would have.
inline std::string resealed(std::string file) {
  if (file.size() < sizeof(BinaryHeader)) return file;
  constexpr std::size_t checksumAt = offsetof(BinaryHeader, checksum);
  std::array<std::uint64_t, 2> sums{};
  const std::string summed = file.substr(0, checksumAt) + file.substr(sizeof(BinaryHeader)) + std::string(3, '\0');
  for (std::size_t at = 0; at + 4 <= summed.size(); at += 4) {
    sums[0] += loadUnaligned<std::uint32_t>(&summed[at]);
    sums[1] += sums[0];
  }
  std::memcpy(&file[checksumAt], sums.data(), sizeof sums);
  return file;
}

// Looks up the first words and every pair of them, with histories of every length. False if a score is NaN or +inf.
inline bool scoresAreSound(const NgramModel& model) {
  const auto words = static_cast<WordId>(std::min<std::size_t>(model.vocabularySize(), 8));
  std::vector<WordId> history;
  bool sound = true;
  for (WordId pair = 0; pair < words * words; ++pair) {
    for (const WordId next : {pair / words, pair % words}) {
      for (WordId word = 0; word < words; ++word)
        sound &= model.logProb(history, word) < std::numeric_limits<double>::infinity();
      history.insert(history.begin(), model.find(model.word(next)));
    }
  }
  return sound;
}

}  // namespace beamkit::testing
