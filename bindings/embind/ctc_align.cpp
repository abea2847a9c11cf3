#include "ctc/forced_alignment.hpp"
#include "ctc_handles.hpp"
#include "guard.hpp"

namespace beamkit::bindings {
namespace {

CtcJob* startAlignment(CtcDecoder& decoder, ScoreKind input, std::string_view text, std::size_t frames) {
  const Spellings spellings = decoder.language->speller.require(text, "the text");
  return new CtcJob(decoder, input, std::make_unique<ForcedAlignment>(decoder.language->alphabet, spellings, frames));
}

}  // namespace

EMSCRIPTEN_BINDINGS(ctcAlign) { emscripten::function("startAlignment", guarded<&startAlignment>, owned); }

}  // namespace beamkit::bindings
