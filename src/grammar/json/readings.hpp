#pragma once

#include <cstdint>
#include <vector>

#include "grammar/json/level.hpp"
#include "grammar/json/shape_costs.hpp"
#include "grammar/pattern/matcher.hpp"

namespace beamkit::grammar {

// The schema's side of reading JSON: which shapes a new value may have, and what its end means for the level above.
class Readings {
 public:
  Readings(PatternTable patterns, ShapeTable shapes);

  // Gives `child` its readings, and moves those of `parent` on to it.
  void beginValue(Level& parent, Level& child);
  void beginKey(const Level& parent, Level& key);
  // Drops the readings of `parent`, a copy of the child's, that the finished child does not fit.
  void endValue(const Level& child, Level& parent);
  void endKey(const Level& key, Level& parent);
  // Within a string.
  void readChar(Level& string);

  // Drops the readings that cannot be finished, and sets the level's cost.
  void price(Level& level);

  const Matcher& matcher() const { return matcher_; }

 private:
  const Shape& shapeOf(const Reading& reading) const { return table_.shapes[reading.shape]; }
  // `find` looks a shape up among the readings last given to `index`.
  void index(const Level& level);
  const Reading* find(const Level& level, std::uint32_t shape, bool judge) const;

  // Adds a reading to the child, unless it has it already. Null if the shape is out of the question.
  Reading* wish(Level& child, std::uint32_t shape, bool judge, Cost after);
  void takeItem(Reading reading, std::vector<Reading>& taken) const;
  // How many of an object's keys could come next, counting those that are used.
  std::uint32_t keysInReach(const Reading& reading) const;
  Reading withKey(Reading reading, std::uint32_t key) const;

  // These need the level's index.
  bool fits(const Level& level, std::uint32_t shape, bool judge) const;
  Cost afterward(const Level& level, const Reading& reading) const;

  bool isComplete(const Level& level, const Reading& reading) const;
  Cost toEnd(const Level& level, const Reading& reading);

  Matcher matcher_;
  ShapeTable table_;
  ShapeCosts costs_;
  // For each shape, and for each as a judge: where its reading may be.
  Ids places_;
};

}  // namespace beamkit::grammar
