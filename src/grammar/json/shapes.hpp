#pragma once

// A JSON Schema, as bindings/js/grammar/schema compiles it. A value is a list of shapes, of which it must have one.

#include <cstdint>
#include <vector>

#include "grammar/cost.hpp"
#include "grammar/json/number.hpp"

namespace beamkit::grammar {

using Ids = std::vector<std::uint32_t>;

// In the order of TYPES in bindings/js/grammar/schema/shape.ts. The document is what holds the outermost value.
enum class JsonType : std::uint8_t { null, yes, no, number, string, array, object, document };

// A set of JSON values of one type.
struct Shape {
  JsonType type = JsonType::null;
  // Shapes that an array or object must not have. None of them leads back to this one.
  Ids unless;
  // A string's pattern node, or a number's rule.
  std::uint32_t rule = 0;

  // How many items or members there are.
  std::uint32_t least = 0, most = never;
  // The values of an array's first items, or of an object's keys.
  Ids values;

  // The value of an array's other items. If `hit` is set, `values` is empty, and from `leastHits` to `mostHits` items
  // have that value instead.
  std::uint32_t rest = 0, hit = never, leastHits = 0, mostHits = never;
  // Without a most, `rest` takes in the hits too, and further ones need no counting.
  std::uint32_t hitsToCount() const { return mostHits == never ? leastHits : mostHits; }
  bool unique = false;

  // An object's keys, as shapes of strings, no two of which overlap. The first `named` are single names; each of the
  // others stands for many. The first `ordered` are written in order and before the rest, and only the first
  // `offered` are written at all.
  Ids keys;
  std::uint32_t ordered = 0, named = 0, offered = 0;
  // Places in `keys`, in rising order.
  Ids required;
};

struct ShapeTable {
  std::vector<Shape> shapes;
  // The first is the document's.
  std::vector<Ids> values;
  std::vector<NumberRule> numbers;
};

}  // namespace beamkit::grammar
