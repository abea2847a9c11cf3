#include <catch2/catch_test_macros.hpp>

#include "base/error.hpp"
#include "lm/estimate.hpp"
#include "lm/model_files.hpp"

using namespace beamkit;
using namespace beamkit::testing;

TEST_CASE("a changed file with a fitting checksum is refused, or else is safe to use") {
  const std::string file = toBinary(estimateModel("a b é\nb é a a\né", 4, TextUnit::word));
  REQUIRE(resealed(file) == file);
  std::string messages;
  for (std::size_t at = 0; at < file.size(); ++at) {
    for (const int flip : {1, 2, 8, 0x40, 0x80, 0xFF}) {
      std::string changed = file;
      changed[at] = static_cast<char>(changed[at] ^ flip);
      try {
        const NgramModel model = fromBinary(resealed(changed));
        REQUIRE(scoresAreSound(model));
      } catch (const Error& error) {
        REQUIRE(error.code() == ErrorCode::invalidModel);
        messages += error.what();
      }
    }
  }
  for (const char* cause : {"header is impossible", "vocabulary", "impossible probability", "not a tree"}) {
    CAPTURE(cause);
    CHECK(messages.find(cause) != std::string::npos);
  }
}
