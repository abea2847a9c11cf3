#include "lm/packed_ints.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <random>

using namespace beamkit;

TEST_CASE("packed integers of every width behave as a vector") {
  const auto largest = static_cast<std::uint32_t>((std::uint64_t{1} << GENERATE(range(0, 33))) - 1);
  std::mt19937 random(largest);
  std::vector<std::uint32_t> values(100);
  for (std::uint32_t& value : values) value = random() & largest;
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());

  PackedInts packed(largest, 1);
  packed.grow(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) packed.set(i, largest);
  for (std::size_t i = values.size(); i-- > 0;) packed.set(i, values[i]);
  for (std::uint32_t end = 0; end < values.size(); ++end) {
    REQUIRE(packed[end] == values[end]);
    const std::uint32_t begin = random() % (end + 1);
    const std::uint32_t sought = values[random() % values.size()] + random() % 2;
    REQUIRE(packed.lowerBound(begin, end, sought) ==
            std::lower_bound(&values[begin], &values[end], sought) - values.data());
  }
}
