#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grammar/cost.hpp"

namespace beamkit::grammar {

// In the order of the kinds in bindings/js/grammar/pattern-table.ts.
enum class PatternKind : std::uint8_t {
  empty,     // No characters.
  set,       // One character of the set `a`.
  sequence,  // The node `a`, then the node `b`.
  either,    // The node `a` or the node `b`.
  repeat,    // The node `a`, from `b` to `c` times. `never` stands for no limit.
  start,     // ^
  end,       // $
  ahead,     // The rest of the text must also match the node `a`.
  after,     // Whether the character before is in the set `a` must equal `b`.
  // Nothing may follow these three.
  anything,  // Any text.
  except,    // Any text that the node `a` does not match.
  texts,     // One of the texts from `a` up to `b`.
};

struct PatternNode {
  PatternKind kind;
  std::uint32_t a = 0, b = 0, c = 0;
};

// The characters at which membership changes, in rising order: {'a', 'c'} holds a and b.
using CharSet = std::vector<std::uint32_t>;

// All the patterns of a grammar. A node refers only to earlier nodes.
struct PatternTable {
  std::vector<PatternNode> nodes;
  std::vector<CharSet> sets;
  // In well-formed UTF-8.
  std::vector<std::string> texts;
};

}  // namespace beamkit::grammar
