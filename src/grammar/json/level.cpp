#include "grammar/json/level.hpp"

#include "base/hash.hpp"

namespace beamkit::grammar {

void Reading::markUsed(std::uint32_t key) {
  if (used.size() <= key / 8) used.resize(key / 8 + 1);
  used[key / 8] = static_cast<char>(used[key / 8] | 1 << key % 8);
}

// `after` and `mayRepeat` follow from the levels above.
std::uint64_t Reading::key() const {
  std::uint64_t key = hashWith(hashWith(term.key(), pairOf(2 * shape + (judge ? 1 : 0), pending)), pairOf(count, hits));
  for (const char byte : used) key = hashWith(key, static_cast<std::uint8_t>(byte));
  return key;
}

bool SeenSet::has(const SeenSet* set, std::uint64_t hash) {
  for (std::uint64_t bits = hash; set && set->hash != hash; bits >>= 1) set = set->halves[bits & 1].get();
  return set != nullptr;
}

Ref<SeenSet> SeenSet::with(const SeenSet* set, std::uint64_t hash, int depth) {
  auto* larger = set ? new SeenSet(*set) : new SeenSet;
  const Ref<SeenSet> owner = larger;
  larger->key += hashWith(0, hash);
  if (set) {
    Ref<SeenSet>& half = larger->halves[hash >> depth & 1];
    half = with(half.get(), hash, depth + 1);
  } else {
    larger->hash = hash;
  }
  return owner;
}

std::uint64_t Level::finalHash() const { return hashWith(hashWith(0, static_cast<int>(type)), hash); }

void Level::updateKey() {
  const int syntax = progress << 8 | static_cast<int>(type) << 4 | static_cast<int>(phase) << 1 | (hashing ? 1 : 0);
  key = hashWith(parent.key(), syntax);
  for (const std::uint64_t part : {type == JsonType::number ? number.key() : reader.key(), hash, keyHash, seen.key()}) {
    key = hashWith(key, part);
  }
  for (const Reading& reading : readings) key += reading.key();
}

// Twice its own size, because its parent and its terms may have no other owner.
std::size_t Level::weight() const { return 2 * (sizeof(Level) + readings.size() * sizeof(Reading)); }

}  // namespace beamkit::grammar
