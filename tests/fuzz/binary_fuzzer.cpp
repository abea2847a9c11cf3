// Any bytes give an error or a sound model. The checksum is made to fit, or it would stop nearly every input.
#include <cstdlib>

#include "base/error.hpp"
#include "lm/model_files.hpp"
#include "text/utf8.hpp"

using namespace beamkit;
using namespace beamkit::testing;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const NgramModel model = fromBinary(resealed({reinterpret_cast<const char*>(data), size}));
    for (WordId id = 0; id < model.vocabularySize(); ++id) {
      if (model.word(id).empty() || !isUtf8(model.word(id))) std::abort();
    }
    if (!scoresAreSound(model)) std::abort();
  } catch (const Error& error) {
    if (!isUtf8(error.what())) std::abort();
  }
  return 0;
}
