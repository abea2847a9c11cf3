#include "lm/vocabulary.hpp"

#include <bit>
#include <utility>

namespace beamkit {

Vocabulary::Vocabulary() : Vocabulary(WordList{.text = {}, .starts = {0}}) {
  for (const std::string_view special : {"<unk>", "<s>", "</s>"}) add(special);
}

Vocabulary::Vocabulary(WordList words) : words_(std::move(words)), keys_(words_.starts.size() - 1) {
  for (WordId id = 0; id < size(); ++id) keys_[id] = keyOf(word(id));
  rehash();
}

WordId Vocabulary::add(std::string_view word) {
  const std::uint64_t key = keyOf(word);
  const std::size_t slot = slotOf(word, key);
  if (slots_[slot] != absent) return slots_[slot];

  const auto id = static_cast<WordId>(size());
  words_.text.insert(words_.text.end(), word.begin(), word.end());
  words_.starts.push_back(static_cast<std::uint32_t>(words_.text.size()));
  keys_.push_back(key);
  slots_[slot] = id;
  if (2 * size() > slots_.size()) rehash();
  return id;
}

void Vocabulary::rehash() {
  const int bits = std::bit_width((2 * size()) | 63);
  shift_ = 64 - bits;
  slots_.assign(std::size_t{1} << bits, absent);
  for (WordId id = 0; id < size(); ++id) slots_[slotOf(word(id), keys_[id])] = id;
}

}  // namespace beamkit
