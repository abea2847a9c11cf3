#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "grammar/automaton.hpp"
#include "grammar/char_reader.hpp"
#include "grammar/json/shapes.hpp"
#include "grammar/pattern/term.hpp"

namespace beamkit::grammar {

// One shape that the value being read may still have.
struct Reading {
  // Of an object's named keys. One that was skipped counts as used.
  bool hasUsed(std::uint32_t key) const { return key / 8 < used.size() && (used[key / 8] >> key % 8 & 1) != 0; }
  void markUsed(std::uint32_t key);
  std::uint64_t key() const;

  std::uint32_t shape = 0;
  // A judge only finds out whether the value has a shape, for an `unless`. It must be exact, so it knows nothing of
  // the order of keys or of the preferred forms of numbers and strings, and it keeps no text alive.
  bool judge = false;
  // The string must differ from those that its parent has seen.
  bool mayRepeat = false;
  // From the end of this value to the end of the document.
  Cost after;
  // The value of the item or member being read.
  std::uint32_t pending = 0;
  // Items or members so far, and how many of them were hits or had keys that are not named. Neither is counted further
  // than the shape can tell apart.
  std::uint32_t count = 0, hits = 0;
  std::string used;
  Ref<Term> term;
};

// A set of hashes that shares most of its memory with the set it grew from.
struct SeenSet : Node {
  static bool has(const SeenSet* set, std::uint64_t hash);
  static Ref<SeenSet> with(const SeenSet* set, std::uint64_t hash, int depth = 0);

  std::uint64_t hash = 0;
  Ref<SeenSet> halves[2];
};

// A JSON value that has begun, within those that hold it. JSON's syntax is never ambiguous, so all the readings of a
// value share one level, and their number does not grow with the depth.
struct Level : Position {
  enum class Phase : std::uint8_t { opened, afterComma, afterKey, beforeValue, afterValue };

  bool isContainer() const { return type == JsonType::array || type == JsonType::object; }
  // The hash of the value, were it to end here.
  std::uint64_t finalHash() const;
  void updateKey();
  std::size_t weight() const override;

  // As it will be once this value has ended, but for the readings that fail then.
  Ref<Level> parent;
  std::vector<Reading> readings;
  JsonType type = JsonType::document;
  Phase phase = Phase::opened;
  // The letters read of null, true or false, or how far the white space has got.
  std::uint8_t progress = 0;
  CharReader reader;
  NumberText number;

  // Keys, and all that is inside an array of unique items, are hashed by meaning rather than by spelling.
  bool hashing = false;
  std::uint64_t hash = 0;
  std::uint64_t keyHash = 0;
  // The unique items, or the keys that are not named, so far.
  Ref<SeenSet> seen;
};

}  // namespace beamkit::grammar
