#include "grammar/json/readings.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"

namespace beamkit::grammar {
namespace {

using Phase = Level::Phase;

// Counts that no bound can tell apart are made equal, so that states come again.
std::uint32_t counted(std::uint32_t count, std::size_t least, std::uint32_t most) {
  return most == never && count >= std::max<std::size_t>(least, 1) ? count : count + 1;
}

// A model has no reason to write a fixed word's letters as \u escapes, and each spelling would take a beam.
bool takesNeedlessEscapes(const Reading& reading) { return reading.judge || reading.term->kind != Term::Kind::texts; }

template <class Keep>
void keepIf(std::vector<Reading>& readings, Keep keep) {
  std::size_t kept = 0;
  for (Reading& reading : readings) {
    if (!keep(reading)) continue;
    if (&reading != &readings[kept]) readings[kept] = std::move(reading);
    ++kept;
  }
  readings.resize(kept);
}

}  // namespace

Readings::Readings(PatternTable patterns, ShapeTable shapes)
    : matcher_(std::move(patterns), Encoding::json),
      table_(std::move(shapes)),
      costs_(table_, matcher_),
      places_(2 * table_.shapes.size()) {}

void Readings::index(const Level& level) {
  std::uint32_t place = 0;
  for (const Reading& reading : level.readings) places_[2 * reading.shape + (reading.judge ? 1 : 0)] = place++;
}

const Reading* Readings::find(const Level& level, std::uint32_t shape, bool judge) const {
  const std::uint32_t place = places_[2 * shape + (judge ? 1 : 0)];
  if (place >= level.readings.size()) return nullptr;
  const Reading& reading = level.readings[place];
  return reading.shape == shape && reading.judge == judge ? &reading : nullptr;
}

Reading* Readings::wish(Level& child, std::uint32_t shape, bool judge, Cost after) {
  if (table_.shapes[shape].type != child.type) return nullptr;
  const bool isEmptyString = child.type == JsonType::string && !costs_.startOf(shape);
  if (judge ? isEmptyString : !(costs_.ofShape(shape) + after).possible()) return nullptr;
  std::uint32_t& place = places_[2 * shape + (judge ? 1 : 0)];
  if (!find(child, shape, judge)) {
    place = static_cast<std::uint32_t>(child.readings.size());
    Reading& reading = child.readings.emplace_back();
    reading.shape = shape;
    reading.judge = judge;
    reading.term = costs_.startOf(shape);
    for (const std::uint32_t other : table_.shapes[shape].unless) wish(child, other, true, {});
  }
  child.readings[place].after |= after;
  return &child.readings[place];
}

// What comes after the value, which is in doubt for as long as a shape that it must not have is still possible.
Cost Readings::afterward(const Level& level, const Reading& reading) const {
  const auto isOpen = [&](std::uint32_t shape) { return find(level, shape, true) != nullptr; };
  return std::ranges::any_of(shapeOf(reading).unless, isOpen) ? reading.after.inDoubt() : reading.after;
}

void Readings::takeItem(Reading reading, std::vector<Reading>& taken) const {
  const Shape& shape = shapeOf(reading);
  if (reading.count >= shape.most) return;
  reading.pending = reading.count < shape.values.size() ? shape.values[reading.count] : shape.rest;
  reading.count = counted(reading.count, std::max<std::size_t>(shape.least, shape.values.size()), shape.most);
  taken.push_back(reading);
  if (shape.hit == never || reading.hits >= shape.hitsToCount()) return;
  reading.pending = shape.hit;
  ++reading.hits;
  taken.push_back(reading);
}

void Readings::beginValue(Level& parent, Level& child) {
  child.hashing = parent.hashing;
  if (parent.type == JsonType::document) {
    for (const std::uint32_t shape : table_.values[0]) wish(child, shape, false, Cost::exactly(0));
    return;
  }
  if (parent.type == JsonType::array) {
    std::vector<Reading> taken;
    for (const Reading& reading : parent.readings) takeItem(reading, taken);
    parent.readings.swap(taken);
  }
  // The child takes over the index, so the parent's costs come first.
  index(parent);
  std::vector<Cost> afters(parent.readings.size());
  for (std::size_t at = 0; at < afters.size(); ++at) {
    const Reading& reading = parent.readings[at];
    if (!reading.judge) afters[at] = costs_.toClose(reading, Phase::afterValue) + afterward(parent, reading);
    if (!shapeOf(reading).unique) continue;
    child.hashing = true;
    if (parent.seen && child.type != JsonType::string) afters[at] = afters[at].inDoubt();
  }
  for (std::size_t at = 0; at < afters.size(); ++at) {
    const Reading& reading = parent.readings[at];
    for (const std::uint32_t shape : table_.values[reading.pending]) {
      Reading* wished = wish(child, shape, reading.judge, afters[at]);
      if (wished && parent.seen && shapeOf(reading).unique) wished->mayRepeat = true;
    }
  }
}

std::uint32_t Readings::keysInReach(const Reading& reading) const {
  const Shape& shape = shapeOf(reading);
  if (reading.count >= shape.most) return 0;
  if (reading.judge) return static_cast<std::uint32_t>(shape.keys.size());
  for (const std::uint32_t key : shape.required) {
    if (key < shape.ordered && !reading.hasUsed(key)) return key + 1;
  }
  return shape.offered;
}

Reading Readings::withKey(Reading reading, std::uint32_t key) const {
  const Shape& shape = shapeOf(reading);
  reading.pending = shape.values[key];
  reading.count = counted(reading.count, shape.least, shape.most);
  if (key < shape.named) {
    reading.markUsed(key);
  } else {
    reading.hits = 1;
  }
  for (std::uint32_t end = reading.judge ? 0 : std::min(key, shape.ordered); end > 0 && !reading.hasUsed(end - 1);
       --end) {
    reading.markUsed(end - 1);
  }
  return reading;
}

// Keys are strings and their object is not, so the two do not disturb each other's index.
void Readings::beginKey(const Level& parent, Level& key) {
  key.hashing = true;
  index(parent);
  for (const Reading& reading : parent.readings) {
    const Shape& shape = shapeOf(reading);
    const Cost afterObject = afterward(parent, reading);
    for (std::uint32_t at = 0, end = keysInReach(reading); at < end; ++at) {
      if (reading.hasUsed(at)) continue;
      Cost after;
      if (!reading.judge) {
        after = costs_.ofValue(shape.values[at]) + 1 + costs_.toClose(withKey(reading, at), Phase::afterValue) +
                afterObject;
      }
      Reading* wished = wish(key, shape.keys[at], reading.judge, after);
      if (wished && at >= shape.named && reading.hits > 0) wished->mayRepeat = true;
    }
  }
}

bool Readings::isComplete(const Level& level, const Reading& reading) const {
  const Shape& shape = shapeOf(reading);
  if (level.type == JsonType::string) return reading.term->accepts();
  if (level.type == JsonType::number) return table_.numbers[shape.rule].allows(level.number.value());
  return reading.count >= shape.least && reading.hits >= shape.leastHits &&
         std::ranges::all_of(shape.required, [&](std::uint32_t key) { return reading.hasUsed(key); });
}

bool Readings::fits(const Level& level, std::uint32_t shape, bool judge) const {
  const Reading* found = find(level, shape, judge);
  if (!found) return false;
  const auto fitsHere = [&](const Reading& reading) {
    return reading.shape == shape && reading.judge == judge && isComplete(level, reading);
  };
  // Only an array that counts hits has several readings of one shape.
  if (!(table_.shapes[shape].hit == never ? fitsHere(*found) : std::ranges::any_of(level.readings, fitsHere)))
    return false;
  return std::ranges::none_of(table_.shapes[shape].unless,
                              [&](std::uint32_t other) { return fits(level, other, true); });
}

void Readings::endValue(const Level& child, Level& parent) {
  index(child);
  const bool repeated = parent.type == JsonType::array && SeenSet::has(parent.seen.get(), child.finalHash());
  bool unique = false;
  const Reading* const first = parent.readings.data();
  std::ptrdiff_t kept = 0;
  keepIf(parent.readings, [&](Reading& reading) {
    const auto fitsChild = [&](std::uint32_t shape) { return fits(child, shape, reading.judge); };
    if (std::ranges::none_of(table_.values[std::exchange(reading.pending, 0)], fitsChild)) return false;
    if (parent.type == JsonType::document) return true;
    const Shape& shape = shapeOf(reading);
    if (shape.unique && repeated) return false;
    // Readings of one shape stand in the order of their hits, so equal ones are neighbours.
    if (shape.hit != never && kept > 0 && first[kept - 1].key() == reading.key()) return false;
    unique = unique || shape.unique;
    ++kept;
    return true;
  });
  if (unique) parent.seen = SeenSet::with(parent.seen.get(), child.finalHash());
}

void Readings::endKey(const Level& key, Level& parent) {
  index(key);
  bool unnamed = false;
  keepIf(parent.readings, [&](Reading& reading) {
    const Shape& shape = shapeOf(reading);
    for (std::uint32_t at = 0, end = keysInReach(reading); at < end; ++at) {
      if (reading.hasUsed(at) || !fits(key, shape.keys[at], reading.judge)) continue;
      unnamed = unnamed || at >= shape.named;
      reading = withKey(reading, at);
      return true;
    }
    return false;
  });
  if (SeenSet::has(parent.seen.get(), key.finalHash())) {
    parent.readings.clear();
  } else if (unnamed) {
    parent.seen = SeenSet::with(parent.seen.get(), key.finalHash());
  }
}

void Readings::readChar(Level& string) {
  const bool escaped = string.reader.inEscape();
  const char32_t c = string.reader.take();
  if (string.hashing) string.hash = hashWith(string.hash, c);
  if (string.readings.size() == 1 && string.readings[0].term->kind == Term::Kind::anything) return;
  keepIf(string.readings, [&](Reading& reading) {
    if (escaped && widthOf(c, Encoding::json) == 1 && !takesNeedlessEscapes(reading)) return false;
    reading.term = matcher_.step(*reading.term, c);
    return static_cast<bool>(reading.term);
  });
}

Cost Readings::toEnd(const Level& level, const Reading& reading) {
  switch (level.type) {
    case JsonType::string: {
      const Cost inside = level.reader.betweenChars()
                              ? reading.term->cost
                              : matcher_.costWithin(*reading.term, level.reader, takesNeedlessEscapes(reading));
      const bool isNew =
          !reading.mayRepeat || (inside.known == 0 && !SeenSet::has(level.parent->seen.get(), level.finalHash()));
      return (isNew ? inside : inside.inDoubt()) + 1;
    }
    case JsonType::number:
      return Cost::exactly(table_.numbers[shapeOf(reading).rule].bytesToFinish(level.number));
    case JsonType::array:
    case JsonType::object:
      if (level.phase != Phase::afterKey && level.phase != Phase::beforeValue)
        return costs_.toClose(reading, level.phase);
      return costs_.ofValue(reading.pending) + (level.phase == Phase::afterKey ? 1 : 0) +
             costs_.toClose(reading, Phase::afterValue);
    default:
      return Cost::exactly(static_cast<std::uint32_t>(wordOf(level.type).size()) - level.progress);
  }
}

void Readings::price(Level& level) {
  level.cost = {};
  if (level.type == JsonType::document) {
    if (!level.readings.empty()) level.cost = level.phase == Phase::afterValue ? Cost::exactly(0) : costs_.ofValue(0);
    return;
  }
  index(level);
  for (Reading& reading : level.readings) {
    if (reading.judge) continue;
    const Cost cost = toEnd(level, reading) + afterward(level, reading);
    level.cost |= cost;
    if (!cost.possible()) reading.after = {};
  }
  keepIf(level.readings, [](const Reading& reading) { return reading.judge || reading.after.possible(); });
}

}  // namespace beamkit::grammar
