#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <cstdlib>
#include <random>
#include <string>

#include "lm/arpa_fields.hpp"

using namespace beamkit;

namespace {

float read(const std::string& field) {
  const std::string line = field + "\n" + std::string(ArpaFields::padding, '7');
  return ArpaFields(line.data()).number();
}

}  // namespace

TEST_CASE("numbers in any spelling equal strtof's") {
  std::mt19937 random(1);
  const auto digits = [&](std::size_t count) {
    std::string text(count, '0');
    for (char& digit : text) digit = static_cast<char>('0' + random() % 10);
    return text;
  };
  for (int i = 0; i < 30'000; ++i) {
    std::string field = std::array{"-", "-", "", "+"}[random() % 4] + digits(i % 3 == 0 ? 1 + random() % 3 : 1);
    if (i % 11 != 0) field += "." + digits(random() % 25);
    if (i % 5 == 0) field += "e" + std::to_string(static_cast<int>(random() % 260) - 130);
    CAPTURE(field);
    REQUIRE(read(field) == std::strtof(field.c_str(), nullptr));
  }
}

TEST_CASE("minus infinity is a number, and nothing else that lacks a number's form") {
  for (const char* field : {"-inf", "-Inf", "-INF", "-Infinity"}) CHECK(read(field) == -INFINITY);
  for (const char* field :
       {"", "-", ".", "inf", "nan", "-info", "-1,5", "-1.5.2", "-1.5x", "-1e", "--1", "0x1", "-1.\xB5", "-1.2:"}) {
    CAPTURE(field);
    CHECK(std::isnan(read(field)));
  }
}
