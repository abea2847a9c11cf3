// Any bytes, whole or in chunks, give the same error or the same sound model, which survives saving.
#include <cstdlib>

#include "base/error.hpp"
#include "lm/model_files.hpp"
#include "text/utf8.hpp"

using namespace beamkit;
using namespace beamkit::testing;

namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

std::string outcome(std::string_view text, std::size_t chunkSize) {
  std::string saved;
  try {
    const NgramModel model = fromArpa(text, chunkSize);
    require(scoresAreSound(model));
    saved = toBinary(model);
  } catch (const Error& error) {
    require(isUtf8(error.what()));
    return error.what();
  }
  require(toBinary(fromBinary(saved)) == saved);
  return saved;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  require(outcome(text, size) == outcome(text, 1 + size % 13));
  return 0;
}
