#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "lm/packed_ints.hpp"

namespace beamkit {

using WordId = std::uint32_t;

// Words end to end: word i is text[starts[i], starts[i + 1]).
struct WordList {
  std::vector<char> text;
  std::vector<std::uint32_t> starts;
};

// Numbers words in the order in which they are added, after <unk>, <s> and </s>.
class Vocabulary {
 public:
  static constexpr WordId unknownWord = 0;
  static constexpr WordId sentenceStart = 1;
  static constexpr WordId sentenceEnd = 2;
  static constexpr WordId specialWords = 3;
  static constexpr WordId absent = UINT32_MAX;

  Vocabulary();
  explicit Vocabulary(WordList words);

  // The word's id, which is the next free one if the word is new.
  WordId add(std::string_view word);

  WordId find(std::string_view word) const { return slots_[slotOf(word, keyOf(word))]; }

  // The same without a branch on the length of a short word, where eight bytes can be read from its start.
  WordId findPadded(std::string_view word) const {
    const std::size_t size = word.size();
    if (size >= longWord) return find(word);
    const std::uint64_t bytes =
        loadUnaligned<std::uint64_t>(std::to_address(word.begin())) & ((std::uint64_t{1} << (8 * size)) - 1);
    return slots_[slotOf(word, bytes | (std::uint64_t{size} << 56))];
  }

  std::size_t size() const { return keys_.size(); }
  const WordList& words() const { return words_; }

  std::string_view word(WordId id) const {
    return {words_.text.data() + words_.starts[id], words_.starts[id + 1] - words_.starts[id]};
  }

 private:
  static constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15;
  static constexpr std::size_t longWord = 8;

  // A short word is its own key, with its length on top, so finding it compares no text. A long
  // word's key is a hash, marked by the top bit.
  static std::uint64_t keyOf(std::string_view word) {
    const char* bytes = word.data();
    const std::size_t size = word.size();
    if (size >= longWord) {
      std::uint64_t hash = size * multiplier;
      for (std::size_t at = 0; at + 8 < size; at += 8) {
        hash = (hash ^ loadUnaligned<std::uint64_t>(bytes + at)) * multiplier;
        hash ^= hash >> 32;
      }
      return (hash ^ loadUnaligned<std::uint64_t>(bytes + size - 8)) | (std::uint64_t{1} << 63);
    }
    std::uint64_t key = std::uint64_t{size} << 56;
    if (size >= 4) {
      key |= loadUnaligned<std::uint32_t>(bytes);
      key |= std::uint64_t{loadUnaligned<std::uint32_t>(bytes + size - 4)} << (8 * (size - 4));
    } else if (size > 0) {
      const auto byte = [bytes](std::size_t at) { return std::uint64_t{static_cast<unsigned char>(bytes[at])}; };
      key |= byte(0) | (byte(size / 2) << (8 * (size / 2))) | (byte(size - 1) << (8 * (size - 1)));
    }
    return key;
  }

  // The slot that holds the word, or else the empty one where it belongs.
  std::size_t slotOf(std::string_view sought, std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    for (auto slot = static_cast<std::size_t>(((key ^ (key >> 29)) * multiplier) >> shift_);;
         slot = (slot + 1) & mask) {
      const WordId id = slots_[slot];
      if (id == absent || (keys_[id] == key && (sought.size() < longWord || word(id) == sought))) return slot;
    }
  }

  void rehash();

  WordList words_;
  std::vector<std::uint64_t> keys_;
  std::vector<WordId> slots_;  // Open addressing, at most half full.
  int shift_ = 0;
};

}  // namespace beamkit
