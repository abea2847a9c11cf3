#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "grammar/json/shapes.hpp"
#include "grammar/pattern/table.hpp"
#include "support.hpp"

namespace beamkit::testing {

using grammar::JsonType;
using grammar::never;
using grammar::PatternKind;

// Makes the tables that the JavaScript compilers would, at random.
class RandomTables {
 public:
  explicit RandomTables(unsigned seed) : random_(seed) {
    patterns.sets = {{0, 0x110000},      {'a', 'b'}, {'a', 'c'},         {0, 'a', 'b', 0x110000}, {0xe9, 0xea},
                     {0x1f642, 0x1f643}, {'"', '#'}, {1, 2, '\n', '\v'}, {0xd000, 0xe001},        {}};
  }

  // A pattern that may end with what nothing may follow.
  std::uint32_t wholePattern() {
    switch (below(8)) {
      case 0:
        return texts({"", "a", "ab", "\"\n", "é🙂"});
      case 1:
        return both(pattern(2), node(PatternKind::except, pattern(2)));
      case 2:
        return both(pattern(2), repeat(node(PatternKind::set, 0)));
      case 3:
        return node(PatternKind::anything);
      default:
        return pattern(3);
    }
  }

  // `hard` adds what can make a shape empty in ways that no search can prove: negations, and a need for more unique
  // items or keys than exist.
  void addValues(std::uint32_t count, bool hard) {
    hard_ = hard;
    shapes.values.resize(count);
    for (grammar::Ids& value : shapes.values) {
      for (std::uint32_t left = 1 + below(3); left > 0; --left) {
        const auto type = static_cast<JsonType>(&value == shapes.values.data() ? 3 + below(4) : below(7));
        value.push_back(shape(type));
        if (!hard || type < JsonType::array || below(2) == 0) continue;
        const std::uint32_t other = shape(type);
        shapes.shapes[value.back()].unless.push_back(other);
      }
    }
  }

  grammar::PatternTable patterns;
  grammar::ShapeTable shapes;

 private:
  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(random_.below(limit)); }
  std::uint32_t mostFrom(std::uint32_t least) { return below(2) == 0 ? never : least + below(3); }
  std::uint32_t value() { return below(shapes.values.size()); }

  std::uint32_t node(PatternKind kind, std::uint32_t a = 0, std::uint32_t b = 0, std::uint32_t c = 0) {
    patterns.nodes.push_back({kind, a, b, c});
    return static_cast<std::uint32_t>(patterns.nodes.size() - 1);
  }

  std::uint32_t both(std::uint32_t a, std::uint32_t b) {
    return node(PatternKind::sequence, node(PatternKind::ahead, a), b);
  }

  std::uint32_t repeat(std::uint32_t body) {
    const std::uint32_t least = below(3);
    return node(PatternKind::repeat, body, least, mostFrom(least));
  }

  std::uint32_t texts(const std::vector<std::string>& list) {
    const auto first = static_cast<std::uint32_t>(patterns.texts.size());
    patterns.texts.insert(patterns.texts.end(), list.begin(), list.end());
    return node(PatternKind::texts, first, static_cast<std::uint32_t>(patterns.texts.size()));
  }

  std::uint32_t pattern(int depth) {
    const std::uint32_t choice = depth == 0 ? 0 : below(16);
    if (choice < 3) return node(PatternKind::set, below(patterns.sets.size()));
    if (choice == 3) return node(std::array{PatternKind::empty, PatternKind::start, PatternKind::end}[below(3)]);
    if (choice == 4) return node(PatternKind::after, 1, below(2));
    const std::uint32_t first = pattern(depth - 1);
    if (choice == 5) return node(PatternKind::ahead, node(PatternKind::sequence, first, node(PatternKind::anything)));
    if (choice < 9) return repeat(first);
    return node(choice < 14 ? PatternKind::sequence : PatternKind::either, first, pattern(depth - 1));
  }

  std::uint32_t add(grammar::Shape shape) {
    shapes.shapes.push_back(std::move(shape));
    return static_cast<std::uint32_t>(shapes.shapes.size() - 1);
  }

  std::uint32_t string(std::uint32_t rule) {
    grammar::Shape shape;
    shape.type = JsonType::string;
    shape.rule = rule;
    return add(shape);
  }

  std::uint32_t numberRule() {
    const auto pick = [&](std::vector<const char*> list) { return grammar::decimalOf(list[below(list.size())]); };
    grammar::NumberRule rule;
    rule.min = {pick({"-1.7e308", "-120", "-0.5", "0", "0.001", "18", "99.5"}), below(3) == 0};
    rule.max = {pick({"1.7e308", "-3", "0", "1", "18", "120", "9007199254740991"}), below(3) == 0};
    rule.digitsOnly = below(3) == 0;
    rule.step = rule.digitsOnly ? pick({"1", "7", "1000"}) : pick({"0", "0", "0.01", "1.5", "4"});
    if (below(4) == 0) rule.nonSteps.push_back(pick({"1", "2", "0.3"}));
    shapes.numbers.push_back(rule);
    return static_cast<std::uint32_t>(shapes.numbers.size() - 1);
  }

  void fillArray(grammar::Shape& shape) {
    shape.rest = value();
    shape.unique = hard_ && below(3) == 0;
    if (below(4) == 0) {
      shape.hit = value();
      shape.leastHits = below(3);
      shape.mostHits = mostFrom(shape.leastHits);
    } else {
      for (std::uint32_t left = below(3); left > 0; --left) shape.values.push_back(value());
    }
  }

  void fillObject(grammar::Shape& shape) {
    std::vector<std::string> names{"a", "ab", "", "é\""};
    names.resize(below(5));
    for (const std::string& name : names) {
      if (below(2) == 0) shape.required.push_back(shape.named);
      shape.keys.push_back(string(texts({name})));
      ++shape.named;
    }
    if (below(2) == 0) {
      const std::uint32_t others = node(PatternKind::except, texts(names));
      const bool needsMany = !hard_ && shape.least > 1;
      const std::uint32_t key =
          needsMany ? node(PatternKind::repeat, node(PatternKind::set, 2), 1, never) : wholePattern();
      shape.keys.push_back(string(both(key, others)));
    }
    for (std::size_t key = 0; key < shape.keys.size(); ++key) shape.values.push_back(value());
    shape.ordered = below(shape.named + 1);
    shape.offered = below(4) == 0 ? shape.named : static_cast<std::uint32_t>(shape.keys.size());
  }

  std::uint32_t shape(JsonType type) {
    if (type == JsonType::string) return string(wholePattern());
    grammar::Shape shape;
    shape.type = type;
    if (type == JsonType::number) shape.rule = numberRule();
    if (type >= JsonType::array) {
      shape.least = below(2) * below(4);
      shape.most = mostFrom(shape.least);
    }
    if (type == JsonType::array) fillArray(shape);
    if (type == JsonType::object) fillObject(shape);
    return add(shape);
  }

  Random random_;
  bool hard_ = false;
};

}  // namespace beamkit::testing
