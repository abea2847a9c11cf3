#include "ctc/forced_alignment.hpp"
#include "ctc_handles.hpp"
#include "guard.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {
namespace {

CtcJob* startAlignment(CtcDecoder& decoder, ScoreKind input, TextList words, std::size_t frames) {
  const Language& language = *decoder.language;
  return new CtcJob(decoder, input,
                    std::make_unique<ForcedAlignment>(language.alphabet, language.speller, words.strings(), frames));
}

bool endAlignmentPass(CtcJob& job) { return static_cast<ForcedAlignment&>(*job.transcriber).endPass(); }

}  // namespace

EMSCRIPTEN_BINDINGS(ctcAlign) {
  emscripten::function("startAlignment", guarded<&startAlignment>, owned);
  emscripten::function("endAlignmentPass", guarded<&endAlignmentPass>);
}

}  // namespace beamkit::bindings
