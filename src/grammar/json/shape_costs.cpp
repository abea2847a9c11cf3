#include "grammar/json/shape_costs.hpp"

#include <algorithm>

namespace beamkit::grammar {
namespace {

std::uint32_t shortfall(std::uint32_t have, std::uint32_t need) { return need > have ? need - have : 0; }

// The sum of the `count` lowest prices. `again` may be paid any number of times.
std::uint32_t cheapest(Ids& prices, std::uint32_t again, std::uint32_t count) {
  std::ranges::make_heap(prices);
  std::ranges::sort_heap(prices);
  Cost sum = Cost::exactly(0);
  for (std::size_t at = 0; at < prices.size() && prices[at] < again && count > 0; ++at, --count) sum = sum + prices[at];
  return (sum + Cost::exactly(again) * count).known;
}

}  // namespace

std::string_view wordOf(JsonType type) {
  return type == JsonType::null ? "null" : type == JsonType::yes ? "true" : "false";
}

ShapeCosts::ShapeCosts(const ShapeTable& table, Matcher& matcher)
    : table_(table), shapes_(table.shapes.size()), values_(table.values.size()), starts_(table.shapes.size()) {
  for (std::size_t at = 0; at < shapes_.size(); ++at) {
    const Shape& shape = table.shapes[at];
    if (shape.type == JsonType::string) {
      starts_[at] = matcher.start(shape.rule);
      if (starts_[at]) shapes_[at] = starts_[at]->cost + 2;
    } else if (shape.type == JsonType::number) {
      shapes_[at] = Cost::exactly(table.numbers[shape.rule].bytesToFinish({}));
    } else if (shape.type < JsonType::number) {
      shapes_[at] = Cost::exactly(static_cast<std::uint32_t>(wordOf(shape.type).size()));
    }
  }
  // Shapes may hold themselves, so costs fall from `never` until none changes. Inner values mostly come later.
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t value = values_.size(); value-- > 0;) {
      const Cost before = values_[value];
      for (const std::uint32_t id : table.values[value]) {
        if (table.shapes[id].type >= JsonType::array) {
          Reading fresh;
          fresh.shape = id;
          const Cost cost = toClose(fresh, Level::Phase::opened) + 1;
          shapes_[id] = table.shapes[id].unless.empty() ? cost : cost.inDoubt();
        }
        values_[value] |= shapes_[id];
      }
      changed = changed || values_[value] != before;
    }
  }
}

Cost ShapeCosts::toClose(const Reading& reading, Level::Phase phase) const {
  const Shape& shape = table_.shapes[reading.shape];
  const std::uint32_t atLeast = phase == Level::Phase::afterComma ? 1 : 0;
  const Cost rest =
      shape.type == JsonType::array ? ofItems(shape, reading, atLeast) : ofMembers(shape, reading, atLeast);
  // The bracket takes the place of a comma that is not needed.
  return phase == Level::Phase::afterValue || rest.least == 0 ? rest + 1 : rest;
}

Cost ShapeCosts::ofItems(const Shape& shape, const Reading& reading, std::uint32_t atLeast) const {
  const std::uint32_t hits = shortfall(reading.hits, shape.leastHits);
  const std::uint32_t count = std::max({atLeast, hits, shortfall(reading.count, shape.least)});
  if (reading.count + count > shape.most || reading.hits + hits > shape.mostHits) return {};
  Cost cost = Cost::exactly(count);
  std::uint32_t left = count;
  for (std::size_t at = reading.count; at < shape.values.size() && left > 0; ++at, --left) {
    cost = cost + ofValue(shape.values[at]);
  }
  const auto withHits = [&](std::uint32_t times) {
    return ofValue(shape.hit) * times + ofValue(shape.rest) * (left - times);
  };
  cost = cost + (shape.hit == never ? ofValue(shape.rest) * left
                                    : withHits(hits) | withHits(std::min(left, shape.hitsToCount() - reading.hits)));
  return shape.unique && count > 0 && reading.count + count > 1 ? cost.inDoubt() : cost;
}

Cost ShapeCosts::ofMembers(const Shape& shape, const Reading& reading, std::uint32_t atLeast) const {
  Cost cost = Cost::exactly(0);
  std::uint32_t required = 0;
  for (const std::uint32_t key : shape.required) {
    if (reading.hasUsed(key)) continue;
    cost = cost + ofMember(shape, key);
    ++required;
  }
  const std::uint32_t count = std::max({atLeast, required, shortfall(reading.count, shape.least)});
  if (reading.count + count > shape.most) return {};
  return count > required ? cost + ofOptionalMembers(shape, reading, count - required) : cost;
}

Cost ShapeCosts::ofOptionalMembers(const Shape& shape, const Reading& reading, std::uint32_t count) const {
  Ids least, known;
  Cost unnamed;
  for (std::uint32_t key = 0; key < shape.offered; ++key) {
    if (key >= shape.named) {
      unnamed |= ofMember(shape, key);
    } else if (!reading.hasUsed(key) && !std::ranges::binary_search(shape.required, key)) {
      least.push_back(ofMember(shape, key).least);
      known.push_back(ofMember(shape, key).known);
    }
  }
  // Only the first unnamed key is sure to differ from the others.
  if (reading.hits == 0) known.push_back(unnamed.known);
  return {cheapest(least, unnamed.least, count), cheapest(known, never, count)};
}

}  // namespace beamkit::grammar
