#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "lm/file_kind.hpp"
#include "lm/ngram_model.hpp"

// A binary file is a header and then the model's own arrays, so saving and loading are one copy of
// each. docs/binary-format.md specifies it.
namespace beamkit {

struct BinaryHeader {
  std::array<char, binaryMagic.size()> magic;
  std::uint32_t version;
  std::uint32_t order;
  std::array<std::uint32_t, maxNgramOrder> counts;
  std::uint64_t textSize;
  std::array<std::uint64_t, 2> checksum;
};
static_assert(sizeof(BinaryHeader) == 80, "The header is stored as it lies in memory.");

// The file is the header and then the arrays, end to end.
BinaryHeader binaryHeader(const NgramModel& model);
std::vector<std::span<const char>> binaryArrays(const NgramModel& model);

class BinaryReader {
 public:
  // `start` is the file's first sizeof(BinaryHeader) bytes, or all of a shorter file. Nothing is
  // allocated unless the header accounts for exactly `fileSize` bytes.
  BinaryReader(std::string_view start, std::uint64_t fileSize);

  // For the caller to fill, in turn, with all that follows the header.
  std::vector<std::span<char>> arrays();

  NgramModel finish();

 private:
  BinaryHeader header_{};
  WordList words_;
  NgramTrie trie_;
};

}  // namespace beamkit
