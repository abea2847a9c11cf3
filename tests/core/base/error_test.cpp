#include "base/error.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>
#include <stdexcept>

using namespace beamkit;

TEST_CASE("an error message joins text and numbers") {
  CHECK_THROWS_WITH(fail(ErrorCode::limit, "row ", std::size_t{3}, std::string(" of "), -7), "row 3 of -7");
}

TEST_CASE("only a lack of memory is reported as one") {
  const auto describe = [](const auto& exception) {
    try {
      throw std::remove_cvref_t<decltype(exception)>(exception);
    } catch (...) {
      const beamkit::Failure failure = beamkit::currentFailure();
      return std::pair(failure.code, std::string(failure.message) + std::string(failure.cause));
    }
  };
  CHECK(describe(std::bad_alloc()).first == beamkit::ErrorCode::limit);
  const auto [code, message] = describe(std::out_of_range("past the end"));
  CHECK(code == beamkit::ErrorCode::internal);
  CHECK(message.ends_with("past the end"));
}
