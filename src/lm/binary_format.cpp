#include "lm/binary_format.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <utility>

#include "base/error.hpp"
#include "text/utf8.hpp"

namespace beamkit {
namespace {

constexpr std::uint32_t formatVersion = 1;
constexpr std::uint64_t maxFileSize = std::uint64_t{1} << 31;

using Checksum = std::array<std::uint64_t, 2>;

template <class T>
std::span<const char> bytesOf(const T* values, std::size_t count) {
  return {reinterpret_cast<const char*>(values), count * sizeof(T)};
}

// Appends the arrays that follow the header, in the file's order.
[[gnu::cold]] void listArrays(const WordList& words, const NgramTrie& trie, std::vector<std::span<const char>>& parts) {
  parts.push_back(bytesOf(words.starts.data(), words.starts.size()));
  for (const NgramLevel& level : trie) {
    parts.push_back(level.words.bytes());
    parts.push_back(bytesOf(level.logProbs.data(), level.logProbs.size()));
    parts.push_back(bytesOf(level.backoffs.data(), level.backoffs.size()));
    parts.push_back(level.firstChild.bytes());
  }
  parts.push_back(bytesOf(words.text.data(), words.text.size()));
}

// Fletcher's two running sums, over 32-bit words and modulo 2^64. They catch any change to one or two words, at a
// small part of the cost of a CRC.
void addToChecksum(Checksum& checksum, std::span<const char> bytes) {
  auto& [sum, sumOfSums] = checksum;
  // Each SIMD lane sums every fourth word.
  constexpr std::size_t lanes = 4;
  using Words = std::uint32_t __attribute__((vector_size(4 * lanes)));
  using Sums = std::uint64_t __attribute__((vector_size(8 * lanes)));
  const std::size_t blocks = bytes.size() / sizeof(Words);
  Sums laneSums{};
  Sums laneSumsOfSums{};
  for (std::size_t block = 0; block < blocks; ++block) {
    laneSums += __builtin_convertvector(loadUnaligned<Words>(&bytes[block * sizeof(Words)]), Sums);
    laneSumsOfSums += laneSums;
  }
  sumOfSums += sum * blocks * lanes;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    sum += laneSums[lane];
    sumOfSums += lanes * laneSumsOfSums[lane] - lane * laneSums[lane];
  }
  // Only the file's last array can end in part of a word.
  for (std::size_t at = blocks * sizeof(Words); at < bytes.size(); at += 4) {
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[at], std::min<std::size_t>(4, bytes.size() - at));
    sum += word;
    sumOfSums += sum;
  }
}

[[gnu::noinline]] Checksum checksumOf(const BinaryHeader& header, const WordList& words, const NgramTrie& trie) {
  std::vector<std::span<const char>> parts;
  parts.push_back(bytesOf(&header, 1).first(offsetof(BinaryHeader, checksum)));
  listArrays(words, trie, parts);
  Checksum checksum{};
  for (const std::span<const char> part : parts) addToChecksum(checksum, part);
  return checksum;
}

[[gnu::cold]] std::uint64_t fileSizeOf(const BinaryHeader& header) {
  const std::uint32_t vocabularySize = header.counts[0];
  std::uint64_t size = sizeof header + (4 * (std::uint64_t{vocabularySize} + 1)) + header.textSize;
  for (std::size_t depth = 0; depth < header.order; ++depth) {
    const std::uint64_t count = header.counts[depth];
    size += 4 * count;
    if (depth > 0) size += PackedInts::byteSize(vocabularySize - 1, count);
    if (depth + 1 < header.order) size += (4 * count) + PackedInts::byteSize(header.counts[depth + 1], count + 1);
  }
  return size;
}

[[noreturn]] void failDamaged(const char* cause) {
  fail(ErrorCode::invalidModel, "The binary model is damaged: ", cause,
       ". Download it or save it with toBinary() again.");
}

[[gnu::cold]] BinaryHeader readHeader(std::string_view start, std::uint64_t fileSize) {
  if (!binaryMagic.starts_with(start.substr(0, binaryMagic.size()))) {
    rejectForeignFile(start);
    fail(ErrorCode::invalidModel,
         "This is not a binary model, or it was handled as text. Load the bytes from toBinary() "
         "here, and an ARPA file with NgramModel.fromArpa.");
  }
  if (start.size() < sizeof(BinaryHeader)) failDamaged("it is empty or truncated");
  const auto header = loadUnaligned<BinaryHeader>(start.data());
  if (header.version != formatVersion) {
    fail(ErrorCode::invalidModel, "The binary model has format version ", header.version,
         ", and this release reads version ", formatVersion,
         ". Upgrade beamkit, or make the file again from its ARPA or text.");
  }
  if (header.order < 1 || header.order > maxNgramOrder || header.counts[0] < Vocabulary::specialWords ||
      header.textSize > maxFileSize) {
    failDamaged("its header is impossible");
  }
  const std::uint64_t expected = fileSizeOf(header);
  if (expected != fileSize) {
    fail(ErrorCode::invalidModel, "The binary model is ", fileSize < expected ? "truncated" : "too long", ": it has ",
         fileSize, " bytes, and its header describes ", expected, ". Download it or save it with toBinary() again.");
  }
  if (fileSize >= maxFileSize) fail(ErrorCode::limit, "The binary model is over the limit of 2 GiB. Prune the model.");
  return header;
}

// The checks below have no early exits, so that they vectorise.

bool validWords(const WordList& words) {
  const std::string_view text(words.text.data(), words.text.size());
  const std::vector<std::uint32_t>& starts = words.starts;
  bool valid = starts[0] == 0 && starts.back() == text.size();
  for (std::size_t i = 1; i < starts.size(); ++i) valid &= starts[i - 1] < starts[i];
  if (!valid) return false;
  for (std::size_t i = 0; i + 1 < starts.size(); ++i)
    valid &= (text[starts[i]] & 0xC0) != 0x80;  // Not inside a character.
  return valid && isUtf8(text) && text.starts_with("<unk><s></s>") && starts[1] == 5 && starts[2] == 8 &&
         starts[3] == 12;
}

bool validValues(const NgramLevel& level, bool mayBePruned) {
  std::uint32_t invalid = 0;
  for (const float logProb : level.logProbs)
    invalid |= static_cast<std::uint32_t>(mayBePruned ? logProb > 0 : !(logProb <= 0));
  for (const float backoff : level.backoffs) {
    invalid |= static_cast<std::uint32_t>(!(backoff < std::numeric_limits<float>::infinity()));
  }
  return invalid == 0;
}

// With this, no lookup can leave the arrays: a stored word is only ever compared, never an index.
bool validLinks(const NgramLevel& level, NgramIndex children) {
  std::int64_t steps = 0;  // Negative if any step is.
  std::int64_t previous = 0;
#pragma clang loop unroll_count(4)
  for (NgramIndex i = 1; i <= level.size(); ++i) {
    const std::int64_t start = level.firstChild[i];
    steps |= start - std::exchange(previous, start);
  }
  return level.firstChild[0] == 0 && steps >= 0 && previous == children;
}

}  // namespace

[[gnu::cold]] BinaryHeader binaryHeader(const NgramModel& model) {
  const WordList& words = model.vocabulary().words();
  BinaryHeader header{};
  std::ranges::copy(binaryMagic, header.magic.begin());
  header.version = formatVersion;
  header.order = static_cast<std::uint32_t>(model.order());
  for (std::size_t depth = 0; depth < model.order(); ++depth) header.counts[depth] = model.trie()[depth].size();
  header.textSize = words.text.size();
  header.checksum = checksumOf(header, words, model.trie());
  return header;
}

std::vector<std::span<const char>> binaryArrays(const NgramModel& model) {
  std::vector<std::span<const char>> arrays;
  listArrays(model.vocabulary().words(), model.trie(), arrays);
  return arrays;
}

BinaryReader::BinaryReader(std::string_view start, std::uint64_t fileSize)
    : header_(readHeader(start, fileSize)), trie_(header_.order) {
  const std::uint32_t vocabularySize = header_.counts[0];
  words_.starts.resize(std::size_t{vocabularySize} + 1);
  words_.text.resize(static_cast<std::size_t>(header_.textSize));
  for (std::size_t depth = 0; depth < trie_.size(); ++depth) {
    NgramLevel& level = trie_[depth];
    const std::size_t count = header_.counts[depth];
    level.logProbs.resize(count);
    if (depth > 0) level.words = PackedInts(vocabularySize - 1, count);
    if (depth + 1 == trie_.size()) break;
    level.backoffs.resize(count);
    level.firstChild = PackedInts(header_.counts[depth + 1], count + 1);
  }
}

[[gnu::cold]] std::vector<std::span<char>> BinaryReader::arrays() {
  std::vector<std::span<const char>> arrays;
  listArrays(words_, trie_, arrays);
  std::vector<std::span<char>> parts(arrays.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i] = {const_cast<char*>(arrays[i].data()), arrays[i].size()};
  }
  return parts;
}

[[gnu::noinline]] NgramModel BinaryReader::finish() {
  if (checksumOf(header_, words_, trie_) != header_.checksum) failDamaged("its checksum does not match");
  if (!validWords(words_)) failDamaged("its vocabulary is malformed");
  for (std::size_t depth = 0; depth < trie_.size(); ++depth) {
    const bool hasChildren = depth + 1 < trie_.size();
    if (!validValues(trie_[depth], depth > 0 && hasChildren)) failDamaged("it holds an impossible probability");
    if (hasChildren && !validLinks(trie_[depth], trie_[depth + 1].size())) failDamaged("its n-grams are not a tree");
  }
  return {Vocabulary(std::move(words_)), std::move(trie_)};
}

}  // namespace beamkit
