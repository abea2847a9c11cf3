#include "base/error.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>

using namespace beamkit;

TEST_CASE("an error message joins text and numbers") {
  CHECK_THROWS_WITH(fail(ErrorCode::limit, "row ", std::size_t{3}, std::string(" of "), -7), "row 3 of -7");
}
