#include "text/utf8.hpp"

#include <catch2/catch_test_macros.hpp>
#include <string>

using namespace beamkit;

TEST_CASE("UTF-8 is told from what only resembles it, at any offset") {
  for (std::string before; before.size() < 10; before += 'a') {
    for (const char* good :
         {"", "\x7F", "\u0080", "\u07FF", "\u0800", "\uD7FF", "\uE000", "\U00010000", "\U0010FFFF"}) {
      CHECK(isUtf8(before + good + "afterwards"));
    }
    for (const char* bad : {"\x80", "\xC3", "\xC1\xBF", "\xE0\x9F\xBF", "\xE2\x96", "\xED\xA0\x80", "\xF0\x8F\xBF\xBF",
                            "\xF4\x90\x80\x80", "\xFF"}) {
      CHECK_FALSE(isUtf8(before + bad));
      CHECK_FALSE(isUtf8(before + bad + "afterwards"));
    }
  }
}
