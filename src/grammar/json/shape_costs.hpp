#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "grammar/json/level.hpp"
#include "grammar/pattern/matcher.hpp"

namespace beamkit::grammar {

// How null, true and false are written.
std::string_view wordOf(JsonType type);

// The bytes that each shape takes at the least, and that an unfinished array or object still needs.
class ShapeCosts {
 public:
  ShapeCosts(const ShapeTable& table, Matcher& matcher);

  Cost ofShape(std::uint32_t shape) const { return shapes_[shape]; }
  Cost ofValue(std::uint32_t value) const { return values_[value]; }
  // Of a string's shape.
  const Ref<Term>& startOf(std::uint32_t shape) const { return starts_[shape]; }

  // Up to and including the closing bracket, from where an array or object is `opened`, `afterComma` or `afterValue`.
  Cost toClose(const Reading& reading, Level::Phase phase) const;

 private:
  // With a comma before each, and at least `atLeast` of them.
  Cost ofItems(const Shape& shape, const Reading& reading, std::uint32_t atLeast) const;
  Cost ofMembers(const Shape& shape, const Reading& reading, std::uint32_t atLeast) const;
  Cost ofOptionalMembers(const Shape& shape, const Reading& reading, std::uint32_t count) const;
  Cost ofMember(const Shape& shape, std::uint32_t key) const {
    return ofShape(shape.keys[key]) + ofValue(shape.values[key]) + 2;
  }

  const ShapeTable& table_;
  std::vector<Cost> shapes_;
  std::vector<Cost> values_;
  Terms starts_;
};

}  // namespace beamkit::grammar
