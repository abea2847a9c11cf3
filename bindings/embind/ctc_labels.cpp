#include "ctc_handles.hpp"
#include "guard.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {
namespace {

CtcDecoder* createCtcDecoder(TextList labels, AlphabetOptions options) {
  options.labels = labels.strings();
  return new CtcDecoder{std::make_shared<Language>(std::move(options))};
}

}  // namespace

EMSCRIPTEN_BINDINGS(ctcLabels) {
  emscripten::enum_<Pieces>("Pieces")
      .value("plain", Pieces::plain)
      .value("literal", Pieces::literal)
      .value("sentencepiece", Pieces::sentencePiece)
      .value("wordpiece", Pieces::wordPiece)
      .value("bytelevel", Pieces::byteLevel)
      .value("wordend", Pieces::wordEnd)
      .value("subwordNmt", Pieces::subwordNmt);
  emscripten::value_object<AlphabetOptions>("AlphabetOptions")
      .field("blank", &AlphabetOptions::blank)
      .field("delimiter", &AlphabetOptions::delimiter)
      .field("literalSpaces", &AlphabetOptions::literalSpaces)
      .field("pieces", &AlphabetOptions::pieces)
      .field("silent", &AlphabetOptions::silent);
  emscripten::function("createCtcDecoder", guarded<&createCtcDecoder>, owned);
}

}  // namespace beamkit::bindings
