#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

#include "grammar/node.hpp"

namespace beamkit::grammar {

using ByteSet = std::bitset<256>;

// Where an automaton stands after some bytes. Its cost is that of finishing the text, and 0 if the text may end here.
struct Position : Node {
  Position() = default;
  // A copy is about to become another position, so what was learnt of this one stays behind.
  Position(const Position& other) : Node(other) {}

  // Nearly every byte leads to a position that will not come again, so those are not worth keeping.
  bool isFleeting = false;

  // What `Grammar` has learnt.
  mutable bool searched = false;
  mutable std::uint8_t wayOutByte = 0;
  mutable std::uint32_t wayOutLength = never;
  mutable Ref<Position> wayOut;
  mutable ByteSet refused;
};

// The rules of one kind of grammar. `Grammar` adds the cache and the search for endings.
class Automaton {
 public:
  virtual ~Automaton() = default;
  virtual Ref<Position> start() = 0;
  // Null if the bytes cannot follow. There is just one, unless `from` is fleeting.
  virtual Ref<Position> next(const Position& from, std::string_view bytes) = 0;
  // At least the bytes that can follow.
  virtual ByteSet candidates(const Position& from) = 0;
  // Bytes that an ending never needs here, such as white space that only lays the text out.
  virtual ByteSet detours(const Position& /*from*/) const { return {}; }
  virtual std::string canonical(std::string_view text) const { return std::string(text); }
};

}  // namespace beamkit::grammar
